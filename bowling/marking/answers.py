"""The answers in a file or a folder. One answer gets a verdict. Of several, we choose none.

Files that import each other are one answer, and a starter that gives no score is none.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from returns.pipeline import is_successful

from bowling.marking import MarkingError
from bowling.marking.check import Check, verdict_on
from bowling.marking.discovery import Found, find_scorers, is_a_starter
from bowling.marking.files import Copy, text_of
from bowling.marking.loader import Submission, load_submission
from bowling.marking.verdict import (
    Verdict,
    about_a_stop,
    about_other_scorers,
    changed,
    printed,
    report_in,
    with_notes,
)

HAS_A_SCORER = re.compile(r"\bdef (score|roll)\b")


class Address(NamedTuple):
    """Where one answer is. The paths begin at the hand-in."""

    top: str  # The file to load.
    file: str  # The file that defines the scorer.
    name: str


class Examined(NamedTuple):
    answers: list[Address]
    verdict: Verdict | None  # None if there are several answers.
    unmarked: list[str]  # Files that may hold an answer too, but cannot be marked.


def check_files(
    path: Path,
    name: str,
    adapter: Path | None,
    scratch: Path,
    check: Check,
    only: Address | None = None,
) -> Examined:
    """With `only`, we look at just one of the answers that an earlier call has listed."""
    with check.timer.timing(), check.console.catching():
        top = only.top if only and path.is_dir() else ""
        with check.timer.limited_to(check.seconds / 4):
            works, copy = load_submission(path, name, adapter, scratch, check.timer, top)
        attempts = [work for work in works if not is_a_starter(work)]
        scorers, errors = scorers_in(attempts, check)
        unmarked = [work for work, _ in errors if may_be_an_answer(work)]
        if not scorers and not unmarked:  # A starter with no answer beside it is marked.
            scorers, more = scorers_in([work for work in works if work not in attempts], check)
            errors += more
        if not scorers:
            raise joined_errors(errors)

        answers: dict[tuple[str, str], tuple[Address, Submission, Found]] = {}
        for work, found in scorers:
            address = address_of(work, found, copy, path)
            if only in (None, address):
                answers.setdefault((address.file, address.name), (address, work, found))
        addresses = [address for address, _, _ in answers.values()]
        names = [inside(path, work.file, copy) for work in unmarked]
        if len(answers) != 1:
            return Examined(addresses, None, names)
        ((_, work, found),) = answers.values()
        verdict = verdict_on(work, found, check)

    notes = [] if adapter else [printed(check.console)]  # It may be the adapter that prints.
    notes += [*map(about_a_stop, works), *([] if only else about_other_scorers(found))]
    starters = [one for one in works if one is not work and one not in attempts]
    notes += [f"Note: {inside(path, one.file, copy)} is only a starter." for one in starters]
    place = getattr(report_in(verdict), "place", None)
    if place and not place.file.startswith(str(file_of(work, found))):
        verdict = changed(verdict, place=None)  # The report still names that line and its file.
    return Examined(addresses, with_notes(verdict, *notes), names)


def scorers_in(
    works: Sequence[Submission], check: Check
) -> tuple[list[tuple[Submission, Found]], list[tuple[Submission, MarkingError]]]:
    """Each scorer, and why each of the other files has none."""
    scorers, errors = [], []
    for work in works:
        try:
            search = find_scorers(work, check.exam.rules, check.formats, check.timer)
            if not is_successful(search):
                raise MarkingError(search.failure())
            scorers += [(work, found) for found in search.unwrap()]
        except MarkingError as error:
            errors.append((work, error))
    return scorers, errors


def may_be_an_answer(work: Submission) -> bool:
    """It gives no score. But it has the kata's names, or is not Python, so it may be meant to."""
    is_broken = any(
        stop.raised and issubclass(stop.raised, SyntaxError) for stop in work.load_errors.values()
    )
    return is_broken or bool(work.file and HAS_A_SCORER.search(text_of(work.file)))


def joined_errors(errors: Sequence[tuple[Submission, MarkingError]]) -> MarkingError:
    """A file with nothing in it to try is of no interest, unless all are so."""
    tried = [why for work, why in errors if work.candidates or work.scripts or work.load_errors]
    reasons = tried or [errors[0][1]]
    return type(reasons[0])(" ".join(dict.fromkeys(map(str, reasons))))


def address_of(work: Submission, found: Found, copy: Copy, path: Path) -> Address:
    top, file = (inside(path, one, copy) for one in (work.file, file_of(work, found)))
    return Address(top, file, found.call.names[0])


def inside(path: Path, copied: Path | None, copy: Copy) -> str:
    """How to get from the hand-in to the original of a file. From a file to itself, that is "."."""
    return Path(os.path.relpath(copy.original(copied) if copied else path, path)).as_posix()


def file_of(work: Submission, found: Found) -> Path:
    name = found.call.names[0]
    return work.files.get(name) or work.scripts.get(name) or work.file or Path()
