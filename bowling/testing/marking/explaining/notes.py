"""What else a teacher should know about a submission. None of it changes the mark."""

from bowling.errors.quoting import printable
from bowling.testing.calling.answers import has_hung
from bowling.testing.marking.explaining.verdict import Verdict, changed
from bowling.testing.marking.finding.choosing import Found
from bowling.testing.marking.finding.doubts import is_used_by
from bowling.testing.marking.finding.not_found import why_not_loaded
from bowling.testing.marking.submission import Submission
from bowling.watching.console import Console


def printed(console: Console) -> str:
    """The note about a scorer that prints."""
    first = printable(console.printed.strip().split("\n")[0])[:60]
    lines = "1 line" if console.lines <= 1 else f"{console.lines:,} lines"
    return first and f"Note: it also printed {lines}, starting with {first!r}."


def about_a_stop(work: Submission) -> str:
    """To wait for input or to leave is what a script does, so that needs no note."""
    load_errors = work.load_errors.items()
    errors = [
        one
        for one in load_errors
        if one[1].raised not in (EOFError, SystemExit) and not has_hung(one[1])
    ]
    return " ".join(f"Note: {why_not_loaded(file, stop)}" for file, stop in errors)


def about_other_scorers(found: Found) -> list[str]:
    best = found.call
    apart = (one for one in found.others if not is_used_by(one, best) and not is_used_by(best, one))
    names = sorted({call.names[0] for call in apart} - {best.names[0]})
    return [f"Note: {name} also gives scores, and was not checked." for name in names]


def with_notes(verdict: Verdict, *notes: str) -> Verdict:
    return changed(verdict, note=" ".join(dict.fromkeys(filter(None, notes))) or None)
