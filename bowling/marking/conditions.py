"""One short clause that says when a scorer is wrong, or nothing.

A clause must stand up to two attacks. No game that does not meet it may be wrong: we try every
fixed game, and wrong games that we change until they do not meet it. And it must be about the bug:
if we keep only the frames that it speaks of, and bowl the others again, the game must stay wrong.
"""

import random
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from bowling.core.rules import Rolls, Rules
from bowling.marking.clauses import Clause
from bowling.marking.runner import ScorerRun
from bowling.testing.fixed_games import STYLES, aims_of, bowl, choices

MOST_CLAUSES_ATTACKED = 6
ATTACKS, REPAIRS = 400, 6
NEW_SURROUNDINGS, STAYS_WRONG = 30, 0.5
TOO_COMMON = 0.95  # A clause that such a share of the varied games meet says nothing.
LENGTH = 20  # The letters of the rest of the sentence.


def when_wrong(run: ScorerRun, answered: dict[Rolls, bool], smallest: Rolls) -> str | None:
    """`answered` says of each fixed game that was asked whether it was scored rightly."""
    if not any(answered.values()):
        return f"Wrong on all {len(answered):,} games that were tried."
    rules, dice = run.exam.rules, random.Random(0)
    wrong = [rolls for rolls, is_right in answered.items() if not is_right]
    refuting = [smallest]
    unrefuted = (
        clause
        for clause in candidates(run, answered)
        if all(clause.frames_in(rolls, rules) for rolls in refuting)
    )
    for clause in islice(unrefuted, MOST_CLAUSES_ATTACKED):
        if not is_about_the_bug(clause, smallest, run, dice):
            break
        changed = list(changed_games(clause, refuting + wrong, rules, dice))
        attack = changed + fixed_games_outside(clause, run, skip=len(answered))
        refutation = next(filter(run.is_wrong, run.all_answers(attack)), None)
        if refutation is None:
            return f"Wrong only when {clause.in_words(rules)}."
        refuting.append(refutation[0])
    return None


def candidates(run: ScorerRun, answered: dict[Rolls, bool]) -> list[Clause]:
    """The clauses that all the wrong games meet. The narrowest and shortest come first."""
    wrong = int("".join("0" if is_right else "1" for is_right in reversed(answered.values())), 2)
    meeting = {one: games for one, games in run.exam.clauses.items() if games & wrong == wrong}
    # The varied games come first in the exam, so they are the lowest bits.
    varied = sum(map(len, run.exam.skills.values())) + len(run.exam.random)
    telling = [
        one for one in meeting if (meeting[one] % 2**varied).bit_count() < TOO_COMMON * varied
    ]
    return sorted(
        telling,
        key=lambda one: meeting[one].bit_count() * (LENGTH + len(one.in_words(run.exam.rules))),
    )


def fixed_games_outside(clause: Clause, run: ScorerRun, skip: int) -> list[Rolls]:
    """The fixed games that do not meet the clause, after the first, which have been asked."""
    games = list(run.exam.scores)
    meets = f"{run.exam.clauses[clause]:0{len(games)}b}"[::-1]
    return [rolls for rolls, bit in zip(games[skip:], meets[skip:], strict=True) if bit == "0"]


def changed_games(
    clause: Clause, wrong: Sequence[Rolls], rules: Rules, dice: random.Random
) -> Iterator[Rolls]:
    """Wrong games, changed until they do not meet the clause. Some of their frames are kept."""
    every = range(1, rules.frames + 1)
    for attack in range(ATTACKS):
        rolls = dice.choice(wrong if attack % 2 else wrong[:MOST_CLAUSES_ATTACKED])
        if attack % 5 == 0:  # The same frames, one place earlier or later.
            aims, step = aims_of(rolls, rules), dice.choice([rules.balls, -rules.balls])
            rolls = bowl(aims[step:] + aims[:step], rules)
        first = dice.choice(every)
        kept = range(first, first + 3) if attack % 3 else every
        rolls = bowled_again(rolls, set(every) - set(kept), rules, dice)
        for _ in range(REPAIRS):
            if not (meeting := clause.frames_in(rolls, rules)):
                yield rolls
                break
            step = dice.choice([0, 0, 1])  # The frame itself, or the one that follows it.
            rolls = bowled_again(rolls, [n + step for n in meeting], rules, dice)


def is_about_the_bug(clause: Clause, smallest: Rolls, run: ScorerRun, dice: random.Random) -> bool:
    """We keep a frame that meets the clause, and the two from which it may borrow."""
    rules = run.exam.rules
    for number in clause.frames_in(smallest, rules):
        others = set(range(1, rules.frames + 1)) - {number, number + 1, number + 2}
        games = [bowled_again(smallest, others, rules, dice) for _ in range(NEW_SURROUNDINGS)]
        if sum(map(run.is_wrong, run.all_answers(games))) >= STAYS_WRONG * len(games):
            return True
    return False


def bowled_again(rolls: Rolls, frames: Collection[int], rules: Rules, dice: random.Random) -> Rolls:
    """The game with new balls in these frames. Fill balls belong to the last frame."""
    aims, style = aims_of(rolls, rules), rules.remembered(choices)(dice.choice([*STYLES, (0, 0)]))
    for box, choice in enumerate(style):
        if min(box // rules.balls + 1, rules.frames) in frames:
            aims[box] = dice.choice(choice)
    return bowl(aims, rules)
