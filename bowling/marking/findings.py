"""Run the exam, and keep all that it showed. A few short scripts look for faults of state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from textwrap import indent
from typing import NamedTuple

from bowling.core.replay import position_after
from bowling.core.rules import Rolls, Rules
from bowling.marking.exam import VALIDATION
from bowling.marking.runner import Answered, ScorerRun, unwrapping
from bowling.testing.answers import Answer, has_crashed, has_hung, is_refusal
from bowling.testing.calls import ScorerCall, as_function
from bowling.testing.fixed_games import size
from bowling.testing.formats import ROLLS

MOST_GAMES = 40
ENOUGH_WRONG = 2000  # More wrong answers would tell us nothing new.
COST_OF_A_HANG = 60  # It takes as long as many wrong answers. So does a program's crash.
ASKED_AGAIN = 20


class Script(NamedTuple):
    """Lines of Python, of which the last should give the score of `rolls`."""

    when: str
    rolls: Rolls
    lines: list[str]


def fault_of_state(
    run: ScorerRun, right: Sequence[Rolls], validation: bool
) -> tuple[Script, Answer] | None:
    """The first script that goes wrong, made of games that the scorer gets right by themselves."""
    call, rules = run.scorer.call, run.exam.rules
    if call is None:
        return None
    with run.clean_slate():
        unwrap = unwrapping(call, rules, run.timer)
    for script in scripts(call, right[:MOST_GAMES], rules, validation):
        given = run.run_alone(as_function(script.lines, call.namespace))
        if run.is_wrong((script.rolls, given)):
            *steps, ask = script.lines
            return script._replace(lines=[*steps, ask + unwrap]), given
        if run.time_left() < 0:
            break
    return None


def scripts(
    call: ScorerCall, games: Sequence[Rolls], rules: Rules, validation: bool
) -> Iterator[Script]:
    """Of each kind the scripts with the smallest games come first."""
    is_object = bool(call.make) and "{game}" in call.ask and "{data}" not in call.ask
    for one, other in pairwise(games):
        lines = [*call.code(one, rules, "first"), *call.code(other, rules, "second")]
        yield Script("Wrong when another game was played before it.", other, lines)
    for rolls in games if is_object else ():
        lines = call.code(rolls, rules)
        yield Script("Wrong when the score is asked for a second time.", rolls, [*lines, lines[-1]])
    for one, other in pairwise(games) if is_object else ():
        *first, ask = call.code(one, rules, "first")
        lines = [*first, *call.code(other, rules, "second")[:-1], ask]
        yield Script("Wrong when another game is played before its score is asked for.", one, lines)
    if validation and is_object and call.format == ROLLS and call.feed.startswith("for item"):
        for number, rolls in enumerate(games):
            yield from interruptions(call, rolls, 1 + number % (len(rolls) - 1 or 1), rules)


def interruptions(call: ScorerCall, rolls: Rolls, count: int, rules: Rules) -> Iterator[Script]:
    """A game with a careless call after so many balls."""
    make, begin, ask = call.code(rolls[:count], rules)
    go_on = call.code(rolls[count:], rules)[1]
    early = f"with suppress(Exception):\n    {ask}"
    yield Script(
        "Wrong after the score was asked for in mid-game.", rolls, [make, begin, early, go_on, ask]
    )

    # A class that takes the ball, and leaves it to `score` to refuse the game, starts again.
    bad = call.code((position_after(rolls[:count], rules).standing + 1,), rules)[1]
    offer = "\n".join(["with suppress(Exception):", indent("\n".join([bad, make, begin]), "    ")])
    yield Script("Wrong after a ball was refused.", rolls, [make, begin, offer, go_on, ask])


@dataclass(frozen=True)
class Findings:
    is_right: dict[Rolls, bool]  # For each legal game that was asked.
    wrong: list[Answered]
    refusals: dict[Rolls, Answer]  # For each bad game that was asked.
    bad_games: int  # How many there were to ask.
    state: tuple[Script, Answer] | None

    @property
    def accepted(self) -> list[Answered]:
        return [answered for answered in self.refusals.items() if not is_refusal(answered[1])]

    def results_by_skill(self, run: ScorerRun) -> dict[str, list[bool]]:
        results = {
            skill: [self.is_right[rolls] for rolls in games if rolls in self.is_right]
            for skill, games in run.exam.skills.items()
        }
        return results | {VALIDATION: list(map(is_refusal, self.refusals.values()))}


def run_exam(run: ScorerRun, validation: bool) -> Findings:
    exam = run.exam
    is_right, wrong = legal_answers(run)
    bad_games = [rolls for rolls in exam.bad if run.scorer.takes(rolls)] if validation else []
    refusals = dict(run.answers(bad_games, share_of_time=0.3))
    known_right = [rolls for rolls in chain(*exam.skills.values()) if is_right.get(rolls)]
    state = fault_of_state(run, varied(known_right), validation)
    return Findings(is_right, wrong, refusals, len(bad_games), state)


def legal_answers(run: ScorerRun) -> tuple[dict[Rolls, bool], list[Answered]]:
    """The answers that fit in half the time. If a wrong one came from a leak, we start again."""
    is_right: dict[Rolls, bool] = {}
    wrong: list[Answered] = []
    scores, cost = run.exam.scores, 0
    for_skills = sum(map(len, run.exam.skills.values()))  # The exam begins with these.
    answers = run.answers(list(scores), share_of_time=0.5)
    for (rolls, given), total in zip(answers, scores.values(), strict=False):
        is_right[rolls] = given == total
        if given != total:
            if cost < ASKED_AGAIN and run.finds_a_leak((rolls, given)):
                return legal_answers(run)
            wrong.append((rolls, given))
            cost += COST_OF_A_HANG if has_hung(given) or has_crashed(given) else 1
            if cost >= ENOUGH_WRONG and not (has_crashed(given) and len(is_right) < for_skills):
                break
    return is_right, wrong


def varied(games: Sequence[Rolls]) -> list[Rolls]:
    """The two smallest games, which make the plainest script, and then some of every skill."""
    return list(dict.fromkeys([*sorted(games, key=size)[:2], *games[::5]]))
