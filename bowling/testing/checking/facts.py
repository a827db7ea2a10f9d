"""What can be said about one frame of a game. A sentence about a bug is made of these."""

from functools import lru_cache
from itertools import accumulate

from bowling.core.frames import split
from bowling.core.rules import Rolls, Rules, Spare, Strike, counted
from bowling.testing.played import split_game
from bowling.testing.vocabulary import labels_of_first

LABELS = {  # The labels of the vocabulary, as they read after "frame 4".
    "strike": "is a strike",
    "spare": "is a spare",
    "open": "is open",
    "double": "begins a double",
    "turkey": "begins a turkey",
    "gutter spare": "is a gutter spare",
    "gutter frame": "is a gutter frame",
}
Facts = frozenset[str]


def facts_of_game(rolls: Rolls, rules: Rules) -> tuple[Facts, ...]:
    """The facts of each frame."""
    frames, counts = split_game(rolls, rules).frames, counted(rolls, rules)
    starts = accumulate([frame.size for frame in frames[:-1]], initial=0)
    sight = rules.balls + max(rules.balls, rules.reach - 1)
    facts = rules.remembered(facts_of_first)
    return tuple([facts(counts[start : start + sight]) for start in starts])


def facts_of_first(rolls: Rolls, rules: Rules) -> Facts:
    """The facts of the frame that these rolls begin with."""
    frames = split(rolls, len(rolls), rules)
    frame, after = frames[0], rolls[frames[0].size :]
    following = labels_of_first(frames[1:])
    facts = {
        "is a strike or a spare": isinstance(frame, Strike | Spare),
        "is cleared by its third ball": frame.size == 3 and frame.pins_left == 0,
        "knocks down a pin": any(frame.balls),
        "has a gutter ball": 0 in frame.balls,
        "starts with a ball that scores": frame.balls[0] > 0,
        "ends with a ball that scores": frame.balls[-1] > 0,
        "a bonus ball scores": any(frame.bonus),
        "a bonus ball is a miss": 0 in frame.bonus,
        "the second ball after it scores": any(after[1:2]),
        "the third ball after it scores": any(after[2:3]) and len(frame.bonus) > 2,
        "is followed by a ball that scores": any(after[:1]),
        "is followed by a miss": after[:1] == (0,),
        "is followed by a strike": "strike" in following,
        "is followed by a ball that is no strike": bool(after) and "strike" not in following,
        "is followed by a spare": "spare" in following,
        "is followed by balls that leave pins standing": "open" in following,
        "ends with a ball that makes a full rack with the next one": bool(after)
        and frame.balls[-1] + after[0] == rules.pins,
    }
    labels = (LABELS[label] for label in labels_of_first(frames))
    return shared(frozenset([*labels, *(fact for fact, is_true in facts.items() if is_true)]))


@lru_cache(maxsize=4096)
def shared(facts: Facts) -> Facts:
    """One copy of each set of facts, however many frames have it."""
    return facts
