"""Short things that can be said about a game, such as "frame 9 is a strike followed by a miss"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise, product
from operator import or_
from typing import NamedTuple

from bowling.core.rules import Open, Rolls, Rules, Spare, Strike, first_frame
from bowling.testing.vocabulary import own_balls

KINDS = ("is a strike", "is a spare", "is a strike or a spare")
FOLLOWERS = ("a strike", "a spare", "an open frame", "a miss")
FOLLOWED_BY = " followed by "


class Clause(NamedTuple):
    """The fact is true of some frame from `first` to `last`."""

    first: int
    last: int
    fact: str

    def frames_in(self, rolls: Rolls, rules: Rules) -> list[int]:
        facts = list(map(rules.remembered(facts_of_frame), own_balls(rolls, rules)))
        own, _, follower = self.fact.partition(FOLLOWED_BY)
        numbers = (n for n in range(self.first, self.last + 1) if own in facts[n - 1])
        return [n for n in numbers if not follower or follower in facts[n]]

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


def facts_of_frame(balls: Rolls, rules: Rules) -> frozenset[str]:
    """What is true of a frame, and what it is as a follower. Fill balls follow the last frame."""
    frame = balls and first_frame(balls, rules)
    facts = {
        "is a strike": isinstance(frame, Strike),
        "is a spare": isinstance(frame, Spare),
        "is a strike or a spare": isinstance(frame, Strike | Spare),
        "is open": isinstance(frame, Open),
        "is a spare that starts with a miss": isinstance(frame, Spare) and balls[0] == 0,
        "is cleared by its third ball": isinstance(frame, Open) and frame.pins_left == 0,
        "knocks down a pin": any(balls),
        "has a miss": 0 in balls,
        "a strike": isinstance(frame, Strike),
        "a spare": isinstance(frame, Spare),
        "an open frame": isinstance(frame, Open),
        "a miss": balls[:1] == (0,),
    }
    return frozenset(filter(facts.get, facts))


def games_meeting(games: Sequence[Rolls], rules: Rules) -> dict[Clause, int]:
    """For each clause, the games that meet it. They are an int, with bit n for game n."""
    having: dict[str, list[int]] = defaultdict(lambda: [0] * (rules.frames + 1))
    by_frame = map(as_bits, facts_frame_by_frame(games, rules))
    for number, (own, following) in enumerate(pairwise(by_frame), start=1):
        for fact in own.keys() - FOLLOWERS:
            having[fact][number] = own[fact]
        for kind, follower in product(KINDS, FOLLOWERS):
            if both := own.get(kind, 0) & following.get(follower, 0):
                having[kind + FOLLOWED_BY + follower][number] = both
    end = rules.frames
    spans = [(n, n) for n in range(1, end + 1)]
    spans += [(1, end), (1, end - 1), (1, end - 2), (2, end), (end - 1, end)]
    return {
        Clause(first, last, fact): reduce(or_, bits[first : last + 1])
        for fact, bits in sorted(having.items())
        for first, last in spans
        if 1 <= first <= last
    }


def facts_frame_by_frame(games: Sequence[Rolls], rules: Rules) -> Iterator[list[frozenset[str]]]:
    """The facts of each game's first frame, then of its second, and last of its fill balls."""

    @cache
    def size_and_facts(balls: bytes) -> tuple[int, frozenset[str]]:
        size = first_frame(tuple(balls), rules).size
        return size, facts_of_frame(tuple(balls[:size]), rules)

    rests = list(map(bytes, games))  # Bytes are quicker to cut and to look up than tuples.
    for _ in range(rules.frames):
        frames = [size_and_facts(rest[: rules.balls]) for rest in rests]
        rests = [rest[size:] for rest, (size, _) in zip(rests, frames, strict=True)]
        yield [facts for _, facts in frames]
    yield list(map(rules.remembered(facts_of_frame), map(tuple, rests)))


def as_bits(facts_of_each: Sequence[frozenset[str]]) -> dict[str, int]:
    """For each fact, an int whose bit n says whether game n has it.

    There are only a few different sets of facts. We write a letter for each game's set, and then
    translate the letters into 0 and 1.

    >>> bin(as_bits([frozenset({"is open"}), frozenset(), frozenset({"is open"})])["is open"])
    '0b101'
    """
    letters = {facts: chr(n) for n, facts in enumerate(set(facts_of_each))}
    text = "".join(map(letters.__getitem__, reversed(facts_of_each)))
    return {
        fact: int(text.translate(["1" if fact in facts else "0" for facts in letters]), 2)
        for fact in frozenset[str]().union(*letters)
    }
