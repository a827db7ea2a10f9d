"""The verdict on a scorer that we know how to call."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from returns.result import Failure, Result, Success

from bowling.core.rules import TEN_PIN, Rolls
from bowling.core.scoring import score
from bowling.testing.calling.answers import Answer, has_hung, is_refusal
from bowling.testing.checking import skills
from bowling.testing.checking.cases import size
from bowling.testing.checking.pasting import failing_test
from bowling.testing.checking.reports import Checked, Counterexample
from bowling.testing.checking.sitting import Found, OutOfTime, Sitting
from bowling.testing.checking.smallest import frame_to_blame, smallest
from bowling.testing.checking.stories import Story, fault_of_state
from bowling.testing.checking.when import when_wrong
from bowling.testing.mistakes.naming import hiding_mistake, scoring_mistake, validation_mistake

Finding = TypeVar("Finding")

ENOUGH_WRONG = 2000  # More wrong answers would tell us nothing new.
COST_OF_A_HANG = 30  # It takes as long as many wrong answers.
ASKED_AGAIN = 20
UNSTEADY = "It does not always give the same answer for the same game."


def examine(sitting: Sitting, validation: bool) -> Result[Checked, Counterexample]:
    exam = sitting.exam
    answers = legal_answers(sitting)
    is_right = {rolls: given == exam.scores[rolls] for rolls, given in answers.items()}
    wrong = [(rolls, answers[rolls]) for rolls in answers if not is_right[rolls]]
    bad_games = [rolls for rolls in exam.bad if sitting.scorer.takes(rolls)] if validation else []
    refusals = dict(sitting.answers(bad_games, share_of_time=0.3))
    accepted = [found for found in refusals.items() if not is_refusal(found[1])]
    known_right = [rolls for rolls in chain(*exam.skills.values()) if is_right.get(rolls)]
    state = fault_of_state(sitting, varied(known_right), validation)

    if wrong:
        report = scoring_report(sitting, min(wrong, key=lambda found: size(found[0])), is_right)
        report = replace(report, also=state and f"Also: {state[0].when}")
    elif state:
        report = state_report(sitting, *state)
    elif sitting.leak:
        rolls, given = sitting.leak
        report = Counterexample(rolls, exam.score_of(rolls), given, None, None, "", UNSTEADY)
    elif accepted:
        report = validation_report(sitting, accepted[0])
    else:
        return Success(passed(sitting, answers, len(refusals), len(bad_games)))

    results = {
        skill: [is_right[rolls] for rolls in games if rolls in is_right]
        for skill, games in exam.skills.items()
    }
    results[skills.VALIDATION] = list(map(is_refusal, refusals.values()))
    faulty = [skills.skill_of(report.rolls, exam.rules)] if wrong else []
    earned = skills.credits(results, results if state or sitting.leak else faulty)
    credits = tuple((skill, round(100 * credit)) for skill, credit in earned.items())
    return Failure(replace(report, mark=skills.mark_of(earned), skills=credits, rules=exam.rules))


def legal_answers(sitting: Sitting) -> dict[Rolls, Answer]:
    """The answers that fit in half the time. If a wrong one came from a leak, we start again."""
    answers: dict[Rolls, Answer] = {}
    scores, wrong = sitting.exam.scores, 0
    for rolls, given in sitting.answers(list(scores), share_of_time=0.5):
        answers[rolls] = given
        if given != scores[rolls]:
            if wrong < ASKED_AGAIN and sitting.finds_a_leak((rolls, given)):
                return legal_answers(sitting)
            wrong += COST_OF_A_HANG if has_hung(given) else 1
            if wrong >= ENOUGH_WRONG:
                break
    return answers


def varied(games: Sequence[Rolls]) -> list[Rolls]:
    """The two smallest games, which make the plainest story, and then some of every skill."""
    return list(dict.fromkeys([*sorted(games, key=size)[:2], *games[::5]]))


def passed(sitting: Sitting, answers: dict[Rolls, Answer], refused: int, bad: int) -> Checked:
    exam = sitting.exam
    covering, random = (
        sum(map(answers.__contains__, part)) for part in (exam.covering, exam.random)
    )
    left_out = ""
    if len(answers) < len(exam.scores) or refused < bad:
        tried, every = len(answers) + refused, len(exam.scores) + bad
        left_out = f"Time ran out, so only {tried:,} of the {every:,} games were tried."
    elif not exam.covers_every_pair:
        left_out = "These rules have too many pairs of frames, so only a sample of them was tried."
    names = [*exam.skills, *[skills.VALIDATION] * bool(bad)]
    return Checked(covering, random, refused, left_out, skills=tuple((name, 100) for name in names))


def scoring_report(sitting: Sitting, found: Found, is_right: dict[Rolls, bool]) -> Counterexample:
    rolls, given = found = smallest(sitting, found, answered=set(is_right))
    expected = sitting.exam.score_of(rolls)
    test = failing_test(sitting, sitting.scorer.code(rolls), expected)
    if not test:
        return Counterexample(rolls, expected, given, None, None, test, UNSTEADY)
    mistake = hiding_mistake(given)
    if sitting.exam.rules == TEN_PIN and not mistake:
        mistake = in_time(lambda: scoring_mistake(sitting, rolls))
    when = in_time(lambda: when_wrong(sitting, is_right, rolls))
    return Counterexample(
        rolls, expected, given, mistake, frame_to_blame(sitting, found), test, when
    )


def state_report(sitting: Sitting, story: Story, given: Answer) -> Counterexample:
    expected = sitting.exam.score_of(story.rolls)
    test = failing_test(sitting, story.lines, expected)
    when = story.when if test else UNSTEADY
    return Counterexample(story.rolls, expected, given, hiding_mistake(given), None, test, when)


def validation_report(sitting: Sitting, found: Found) -> Counterexample:
    (rolls, given), rules = found, sitting.exam.rules
    error = score(rolls, rules=rules).failure()
    mistake = in_time(lambda: validation_mistake(sitting, rolls)) if rules == TEN_PIN else None
    test = failing_test(sitting, sitting.scorer.code(rolls), None)
    when = "Wrong only when the game is not a legal, finished one."
    return Counterexample(rolls, error, given, mistake, getattr(error, "frame", None), test, when)


def in_time(find: Callable[[], Finding]) -> Finding | None:
    """What could not be checked in time is not said."""
    with suppress(OutOfTime):
        return find()
    return None
