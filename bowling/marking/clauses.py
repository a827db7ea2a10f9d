"""Short things that can be said about a game, such as "frame 9 is a strike followed by a miss"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from bowling.core.rules import Open, Rolls, Rules, Spare, Strike, first_frame
from bowling.testing.vocabulary import own_balls


class Clause(NamedTuple):
    """The fact is true of some frame from `first` to `last`."""

    first: int
    last: int
    fact: str

    def frames_in(self, rolls: Rolls, rules: Rules) -> list[int]:
        facts = facts_of_game(rolls, rules)
        return [n for n in range(self.first, self.last + 1) if self.fact in facts[n - 1]]

    def in_words(self, rules: Rules) -> str:
        """As it reads after "when".

        >>> Clause(9, 10, "is a spare").in_words(Rules())
        'frame 9 or 10 is a spare'
        """
        first, last, fact = self
        if first == last:
            return f"frame {first} {fact}"
        if (first, last) == (1, rules.frames):
            return f"a frame {fact}"
        if first + 1 == last:
            return f"frame {first} or {last} {fact}"
        return f"one of frames {first} to {last} {fact}"


def facts_of_game(rolls: Rolls, rules: Rules) -> list[tuple[str, ...]]:
    facts = rules.remembered(facts_of_frame, most=2**16)
    return [facts(own, following) for own, following in pairwise(own_balls(rolls, rules))]


def facts_of_frame(own: Rolls, following: Rolls, rules: Rules) -> tuple[str, ...]:
    """`following` are the balls of the next frame, or the fill balls."""
    frame, next_frame = first_frame(own, rules), following and first_frame(following, rules)
    kinds = {
        "is a strike": isinstance(frame, Strike),
        "is a spare": isinstance(frame, Spare),
        "is a strike or a spare": isinstance(frame, Strike | Spare),
    }
    followers = {
        "a strike": isinstance(next_frame, Strike),
        "a spare": isinstance(next_frame, Spare),
        "an open frame": isinstance(next_frame, Open),
        "a miss": following[:1] == (0,),
    }
    facts = {
        **kinds,
        "is open": isinstance(frame, Open),
        "is a spare that starts with a miss": isinstance(frame, Spare) and own[0] == 0,
        "is cleared by its third ball": isinstance(frame, Open) and frame.pins_left == 0,
        "knocks down a pin": any(own),
        "has a miss": 0 in own,
    }
    for kind in filter(kinds.get, kinds):
        facts |= {f"{kind} followed by {what}": is_true for what, is_true in followers.items()}
    return tuple(filter(facts.get, facts))


def games_meeting(games: Sequence[Rolls], rules: Rules) -> dict[Clause, int]:
    """For each clause, the games that meet it. They are an int, with bit n for game n."""
    alike: dict[tuple[int, tuple[str, ...]], list[int]] = defaultdict(list)
    for index, rolls in enumerate(games):
        for number, facts in enumerate(facts_of_game(rolls, rules), start=1):
            alike[number, facts].append(index)
    having: dict[str, list[int]] = defaultdict(lambda: [0] * (rules.frames + 1))
    for (number, facts), indexes in alike.items():
        bits = as_bits(indexes)
        for fact in facts:
            having[fact][number] |= bits
    end = rules.frames
    spans = [(n, n) for n in range(1, end + 1)]
    spans += [(1, end), (1, end - 1), (1, end - 2), (2, end), (end - 1, end)]
    return {
        Clause(first, last, fact): reduce(or_, by_frame[first : last + 1])
        for fact, by_frame in sorted(having.items())
        for first, last in spans
        if 1 <= first <= last
    }


def as_bits(indexes: Sequence[int]) -> int:
    """An int with these bits set.

    >>> bin(as_bits([0, 9]))
    '0b1000000001'
    """
    bits = bytearray(max(indexes, default=0) // 8 + 1)
    for index in indexes:
        bits[index // 8] |= 1 << index % 8
    return int.from_bytes(bits, "little")
