"""Run the exam, and keep all that it showed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bowling.core.rules import Rolls
from bowling.testing.calling.answers import Answer, has_hung, is_refusal
from bowling.testing.fixed_games import size
from bowling.testing.marking.examining import skills
from bowling.testing.marking.examining.scorer_run import Answered, ScorerRun
from bowling.testing.marking.examining.state_faults import Script, fault_of_state

ENOUGH_WRONG = 2000  # More wrong answers would tell us nothing new.
COST_OF_A_HANG = 60  # It takes as long as many wrong answers.
ASKED_AGAIN = 20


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
        return results | {skills.VALIDATION: list(map(is_refusal, self.refusals.values()))}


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
    answers = run.answers(list(scores), share_of_time=0.5)
    for (rolls, given), total in zip(answers, scores.values(), strict=False):
        is_right[rolls] = given == total
        if given != total:
            if cost < ASKED_AGAIN and run.finds_a_leak((rolls, given)):
                return legal_answers(run)
            wrong.append((rolls, given))
            cost += COST_OF_A_HANG if has_hung(given) else 1
            if cost >= ENOUGH_WRONG:
                break
    return is_right, wrong


def varied(games: Sequence[Rolls]) -> list[Rolls]:
    """The two smallest games, which make the plainest script, and then some of every skill."""
    return list(dict.fromkeys([*sorted(games, key=size)[:2], *games[::5]]))
