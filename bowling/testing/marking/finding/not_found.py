"""What to say when there is no scorer to mark. It shows the student's own exception, if any."""

import linecache
import re
from functools import partial
from pathlib import Path

from bowling.errors.quoting import printable
from bowling.testing.calling.answers import NoScore, answer, has_hung
from bowling.testing.marking.files import text_of
from bowling.testing.marking.finding.trials import Prober
from bowling.testing.marking.submission import READS, Submission
from bowling.testing.marking.trouble import NeverLoaded
from bowling.watching.coverage import lines_run

BY_ADAPTER = "adapter.score(submission, {data})"
FORMATS_TRIED = "pin counts, marks and frames, as lists, as text and one at a time"


def why_not_found(work: Submission, prober: Prober) -> str:
    reasons = [why_not_loaded(file, stop) for file, stop in work.load_errors.items()]
    # A file that reads input may only have been asking again and again.
    if any(
        has_hung(stop) and not READS.search(text_of(one)) for one, stop in work.load_errors.items()
    ):
        raise NeverLoaded(" ".join([*reasons, "Is there a loop that never ends?"]))
    tried = ["the adapter"] * work.has_adapter + [*work.candidates]
    tried += [f"{name} as a script" for name in work.scripts]
    if not work.candidates and not reasons and (work.named or not tried):
        return nothing_to_try(work)
    if tried:
        reasons.append(
            f"I could not get a score. I tried {', '.join(tried)}, with {FORMATS_TRIED}."
        )
        reasons += [furthest_try(prober), advice_for(work, could_name=False)]
    return " ".join(filter(None, reasons))


def nothing_to_try(work: Submission) -> str:
    name = work.named or "score"
    if work.file and re.search(rf"\b(def|class) +{name}\b", text_of(work.file)):
        return f"Its {name} is inside a class, a function or an `if`, so it cannot be imported."
    if work.named:
        return f"It has no function or class called {name}."
    return "It has no function called score, and no other public function or class to try."


def furthest_try(prober: Prober) -> str:
    """Of the tries that raised, the one that ran the most lines of their code was the nearest."""

    def reach(key: object) -> tuple[bool, int]:
        call, rolls, given = prober.stops[key]
        prober.undo()
        again = partial(answer, prober.timer.call, call.function(prober.rules), rolls)
        is_meant = call.ask == BY_ADAPTER or "score" in call.names
        return is_meant, 0 if has_hung(given) else len(lines_run(again))

    if not prober.stops:
        return ""
    call, _, given = prober.stops[max(list(prober.stops), key=reach)]
    return f"Given {call.format.kind}, {call.names[0]} {what_and_where(given)}"


def advice_for(work: Submission, could_name: bool) -> str:
    """Only what has not been done yet."""
    ways = ["give its name as FILE.py:NAME"] * (could_name and not work.named)
    ways += ["use --adapter"] * (not work.has_adapter)
    return f"If it has a scorer, {', or '.join(ways)}." if ways else ""


def why_not_loaded(file: Path, stop: NoScore) -> str:
    if stop.raised is SystemExit:
        return f"{file.name} calls sys.exit() as it loads."
    if stop.raised is EOFError or (has_hung(stop) and "input(" in text_of(file)):
        return f"{file.name} asks for input() as it loads."
    return f"As it loads, {file.name} {what_and_where(stop)}"


def what_and_where(stop: NoScore) -> str:
    """The end of a sentence, as in "raised KeyError: 7, at line 2 of kata.py (`card[7]`)."."""
    if not stop.place:
        return f"{stop}."
    file, line = stop.place
    code = printable(linecache.getline(file, line))[:100]
    return f"{stop}, at line {line} of {Path(file).name}" + (f" (`{code}`)." if code else ".")
