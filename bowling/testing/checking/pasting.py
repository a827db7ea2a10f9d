"""A test for a student to paste. It is run first, and is given only if it really fails."""

from textwrap import indent

from bowling.testing.calling.answers import NoScore
from bowling.testing.calling.way import defined
from bowling.testing.checking.sitting import Sitting


def failing_test(sitting: Sitting, lines: list[str], expected: int | None) -> str:
    """The last line should give `expected` or, with None, the game should be refused."""
    *steps, total = lines
    imports = list(sitting.scorer.imports)
    if expected is None:
        refusing = "\n".join([*steps, f"assert {total} is not None"])
        body = ["try:", indent(refusing, "    "), "except Exception:", "    return"]
        body.append('raise AssertionError("This game must be refused.")')
    else:
        body = [*steps, f"assert {total} == {expected}"]
    test = "def test_this_game():\n" + indent("\n".join(body), "    ")
    if "suppress(" in test:
        imports = list(dict.fromkeys(["from contextlib import suppress", *imports]))
    with sitting.clean_slate():
        outcome = sitting.run(defined(test, "test_this_game", sitting.scorer.things))
    fails = isinstance(outcome, NoScore) and outcome.raised is not None
    return "\n\n".join(filter(None, ["\n".join(imports), test])) if fails else ""
