"""A test for a student to paste. It is run first, and is given only if it really fails."""

from textwrap import indent

from bowling.testing.calling.answers import NoScore
from bowling.testing.calling.call import defined, names_used, tool_imports
from bowling.testing.marking.examining.scorer_run import ScorerRun


def failing_test(run: ScorerRun, lines: list[str], expected: int | None) -> str:
    """The last line should give `expected` or, with None, the game should be refused."""
    *steps, total = lines
    if expected is None:
        refusing = "\n".join([*steps, f"assert {total} is not None"])
        body = ["try:", indent(refusing, "    "), "except Exception:", "    return"]
        body.append('raise AssertionError("This game must be refused.")')
    else:
        body = [*steps, f"assert {total} == {expected}"]
    test = "def test_this_game():\n" + indent("\n".join(body), "    ")
    outcome = run.run_alone(defined(test, "test_this_game", run.scorer.namespace))
    if not isinstance(outcome, NoScore) or outcome.raised is None:
        return ""
    used = [lines for name, lines in run.scorer.imports.items() if name in names_used(test)]
    imports = dict.fromkeys([*tool_imports(test), *(line for lines in used for line in lines)])
    return "\n\n".join(filter(None, ["\n".join(imports), test]))
