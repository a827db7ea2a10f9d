"""A plain sentence that says when a scorer is wrong, or nothing.

We learn a condition from some games. Then we ask about games that do not meet it: the sentence says
that those are all right. If one is wrong, we learn again with it. A sentence is given only when
it has stood up to every fixed game, and to new games that it was not learnt from.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from bowling.core.rules import Rolls, Rules
from bowling.testing.aims import STYLES, bowl, choices
from bowling.testing.checking.clauses import Clause, learn, meets
from bowling.testing.checking.facts import LABELS, facts_of_game
from bowling.testing.checking.sitting import Sitting

TO_LEARN_FROM = 800  # Wrong games, and as many right ones.
NEW_GAMES, FEWEST_NEW_GAMES = 600, 100
ROUNDS, REPAIRS = 6, 12
SUBJECT_WORDS = ("is", "begins", "has", "knocks", "starts", "ends")


def when_wrong(sitting: Sitting, answers: dict[Rolls, bool], smallest: Rolls) -> str | None:
    """`answers` says of each game that was asked whether it was scored rightly."""
    exam, known = sitting.exam, dict(answers)
    wrong = [smallest, *spread([rolls for rolls, is_right in known.items() if not is_right])]
    right = spread([rolls for rolls, is_right in known.items() if is_right])
    if not right:
        return f"Wrong on all {len(known):,} games that were tried."
    for seed in range(ROUNDS):
        clauses = learn(
            *([facts_of_game(one, exam.rules) for one in part] for part in (wrong, right))
        )
        new = set(new_games(clauses, exam.rules, seed)) - set(wrong) - set(right) if clauses else ()
        if len(new) < min(FEWEST_NEW_GAMES, len(exam.scores) // 20) or not new:
            return None
        in_doubt = sitting.in_time(rolls for rolls in exam.scores if not known.get(rolls))
        fixed = [rolls for rolls in in_doubt if not meets(exam.facts_of(rolls), clauses)]
        against = list(islice(wrong_among(sitting, [*sorted(new), *fixed], known), 50))
        if not against:
            return sentence(clauses, exam.rules)
        wrong += against
    return None


def spread(games: list[Rolls]) -> list[Rolls]:
    """The first games are the varied ones. The later ones are mostly gutter balls."""
    half = TO_LEARN_FROM // 2
    return games[:half] + games[half :: max(1, len(games) // half)]


def wrong_among(sitting: Sitting, games: list[Rolls], known: dict[Rolls, bool]) -> Iterator[Rolls]:
    yield from (rolls for rolls in games if known.get(rolls) is False)
    for found in sitting.all_answers([rolls for rolls in games if rolls not in known]):
        known[found[0]] = not sitting.is_wrong(found)
        if not known[found[0]]:
            yield found[0]


def new_games(clauses: Sequence[Clause], rules: Rules, seed: int) -> Iterator[Rolls]:
    """Random games that do not meet the clauses. A frame that does is bowled again."""
    dice = random.Random(f"when {seed}")
    for _ in range(NEW_GAMES):
        aims = [dice.choice(box) for box in choices(dice.choice([*STYLES, (0, 0)]), rules)]
        plainer = dice.choice([[0], range(rules.pins + 1), range(1, rules.pins // 2 + 2)])
        for _ in range(REPAIRS):
            facts = facts_of_game(rolls := bowl(aims, rules), rules)
            frames = [n for clause in clauses for n in clause.frames_in(facts)]
            if not frames:
                yield rolls
                break
            for n in frames:
                first = (n - 1) * rules.balls
                for box in range(first, min(first + rules.reach, len(aims))):
                    aims[box] = dice.choice(plainer)


def sentence(clauses: Sequence[Clause], rules: Rules) -> str:
    """The clauses in plain words.

    >>> sentence([Clause(2, 2, frozenset(["is a strike", "a bonus ball scores"]))], Rules(frames=2))
    'Wrong only when frame 2 is a strike and a fill ball scores.'
    """
    return f"Wrong only when {', or when '.join(words(one, rules) for one in clauses)}."


def words(clause: Clause, rules: Rules) -> str:
    first, last, facts = clause
    if first == last:
        subject = f"frame {first}"
    else:
        subject = (
            "a frame" if last - first + 1 == rules.frames else f"one of frames {first} to {last}"
        )
    own = sorted((fact for fact in facts if fact.split()[0] in SUBJECT_WORDS), key=place_of)
    others = sorted(facts - set(own))
    if not own and any("bonus" in fact for fact in others):
        own = ["is a strike or a spare"]
    text = " and ".join(own + others)
    text = f"{subject} {text}" if own else text.replace("after it", f"after {subject}", 1)
    return text.replace("bonus ball", "fill ball") if first == rules.frames else text


def place_of(fact: str) -> tuple[bool, bool, str]:
    """What a frame is comes before what it has, and that before what follows it."""
    return "followed" in fact, fact not in LABELS.values(), fact
