"""A kata that nobody has solved. Its rules differ from ten-pin in ways that change the recursion.

A house rule's docstring is its sentence in the statement, and its source goes into rules.py.
Only that file, which is the teacher's, needs this package.
"""

import inspect
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import fill
from typing import Any

from bowling.core.rules import TEN_PIN, Frame, Open, Rolls, Rules, Spare, Strike
from bowling.core.scoring import totals
from bowling.notation.writer import Written
from bowling.show.card import as_text
from bowling.show.layout import lay_out
from bowling.testing.fixed_games import bowl
from bowling.testing.vocabulary import split_game
from bowling.watching.style import WORDS

STARTER = '''"""Your answer. README.md has the rules."""


def score(rolls):
    """The total of a finished game. `rolls` is a list with the pins of each ball."""
    return 0
'''


STYLE_CHECK = """\
If you have the package `functional-bowling[testing]`, run this in the folder of `kata.py`. It
judges your style as the marker does. It says nothing of your scores.

```python
from bowling import Rules
from bowling.testing import check_scorer
from kata import score

verdict = check_scorer(score, rules={rules!r}, style={style!r})
for word, objection in (verdict.value_or(None) or verdict.failure()).objections:
    print(word, "-", objection or "yes")
```"""


def double_spare_bonus(frame: Frame) -> int:
    """A spare's bonus balls count double for that spare."""
    times = 2 if isinstance(frame, Spare) else 1
    return sum(frame.balls) + times * sum(frame.bonus)


def best_ball_of_a_strike(frame: Frame) -> int:
    """Of a strike's bonus balls, only the best one counts for that strike, and it counts double."""
    bonus = 2 * max(frame.bonus) if isinstance(frame, Strike) else sum(frame.bonus)
    return sum(frame.balls) + bonus


def spare_repeats_its_first_ball(frame: Frame) -> int:
    """A spare also earns the pins of its own first ball a second time."""
    extra = frame.first if isinstance(frame, Spare) else 0
    return sum(frame.balls) + sum(frame.bonus) + extra


def a_miss_spoils_an_open_frame(frame: Frame) -> int:
    """A frame that is neither a strike nor a spare earns nothing if its first ball is a miss."""
    if isinstance(frame, Open) and frame.first == 0:
        return 0
    return sum(frame.balls) + sum(frame.bonus)


HOUSE_RULES: tuple[Callable[[Frame], int], ...] = (
    double_spare_bonus,
    best_ball_of_a_strike,
    spare_repeats_its_first_ball,
    a_miss_spoils_an_open_frame,
)


def rules_from(seed: int) -> Rules:
    """Other sizes, two changes to where frames end or what they borrow, and one house rule.

    >>> rules_from(1) == rules_from(1) != rules_from(2)
    True
    """
    dice = random.Random(f"homework {seed}")
    has_three_balls = dice.random() < 0.4
    pins = dice.randint(4, 6) if has_three_balls else dice.randint(6, 9)
    twists: list[dict[str, Any]] = [{"strike_bonus": 3}, {"spare_bonus": 2}, {"no_tap": pins - 1}]
    rules = Rules(pins=pins, frames=dice.randint(5, 8), balls=3 if has_three_balls else 2)
    for twist in dice.sample(twists, 1 if has_three_balls else 2):
        rules = replace(rules, **twist)
    return replace(rules, earns=dice.choice(HOUSE_RULES))


def files_for(seed: int | None, style: Sequence[str] = ()) -> dict[str, str]:
    """The text of each file, by its name. With no seed, the game is ten-pin."""
    rules = TEN_PIN if seed is None else rules_from(seed)
    return {
        "README.md": statement(rules, style),
        "kata.py": STARTER,
        "test_kata.py": public_tests(rules, in_result="result" in style),
        "rules.py": rules_file(rules, "ten-pin" if seed is None else f"homework {seed}"),
    }


def rules_file(rules: Rules, title: str) -> str:
    house_rule = inspect.getsource(rules.earns) if rules.earns else ""
    kinds = sorted({*re.findall(r"\b(?:Frame|Open|Spare|Strike)\b", house_rule), "Rules"})
    return (
        f'"""For the teacher: the rules of {title}, to give to --rules."""\n\n'
        f"from bowling import {', '.join(kinds)}\n\n\n{house_rule}\n\nRULES = {rules!r}\n"
    ).replace("\n" * 5, "\n" * 2)


def worked_games(rules: Rules) -> dict[str, Rolls]:
    """Between them they show every rule at work."""
    full, nearly = rules.pins, rules.pins - 1
    plain, missing, spare = (1, 2, 0), (0, 2, 1), (2, full, 0)
    strike, no_tap, third = (full, 0, 0), (nearly, 0, 0), (1, 1, full)

    def game(first: list[Rolls], last: list[Rolls], fill: Rolls) -> Rolls:
        frames = [*first, *[plain] * rules.frames][: rules.frames - len(last)] + last
        aims = [aim for frame in frames[:-1] for aim in frame[: rules.balls]]
        aims += [aim for aim in frames[-1][: rules.balls] if aim] + list(fill) + [1] * rules.reach
        return bowl(aims, rules)

    games = {
        "no bonus": game([plain, missing, third if rules.balls == 3 else plain], [plain], ()),
        "spares": game([spare, plain, (0, full, 0)], [spare], (3, 1)),
        "strikes": game([strike, strike, plain], [strike], (full, 2, 1)),
        "a strike near the end": game([spare], [strike, plain], ()),
    }
    if rules.no_tap:
        games["one pin short"] = game(
            [spare, no_tap, (0, nearly, 0)], [no_tap], (nearly, 0, nearly)
        )
    return games


def statement(rules: Rules, style: Sequence[str]) -> str:
    bullets = (
        fill(rule, 98, initial_indent="- ", subsequent_indent="  ") for rule in in_words(rules)
    )
    examples = (worked(name, rolls, rules) for name, rolls in worked_games(rules).items())
    parts = [
        "# Score a game of bowling",
        "Write `score(rolls)` in `kata.py`. It gets a list with the number of pins that each ball\n"
        "knocked down, and returns the total. The list is always one whole, legal game.",
        "This is ten-pin bowling."
        if rules == TEN_PIN
        else "This is **not** ten-pin bowling, so read the rules with care.",
        "## The rules",
        "\n".join(bullets),
        *about_style(style, rules),
        "## Worked games",
        "On a card, `X` is all the pins with one ball, `/` is a spare and `-` is a miss.",
        *examples,
        "## Try your answer",
        "Run `python -m unittest` in this folder. It tries the games above. Your answer will be\n"
        "marked on many thousands of others, so write more tests of your own. That command runs\n"
        "only the methods of a `TestCase`. For plain functions and properties, run `pytest`.",
    ]
    return "\n\n".join(parts) + "\n"


def about_style(style: Sequence[str], rules: Rules) -> list[str]:
    words = (
        fill(
            f"**{word.capitalize()}.** {WORDS[word]}",
            98,
            initial_indent="- ",
            subsequent_indent="  ",
        )
        for word in style
    )
    parts = ["## The style", "How your answer works is marked too.", "\n".join(words)]
    parts += ["You need `pip install returns`."] * ("result" in style)
    parts.append(STYLE_CHECK.format(rules=replace(rules, earns=None), style=list(style)))
    return parts if style else []


def in_words(rules: Rules) -> list[str]:
    pins = rules.pins
    no_tap = (
        f"A first ball of {rules.no_tap} pins is a strike too. The list has {rules.no_tap} for it, "
        f"but it counts as {pins} everywhere, in the bonus of an earlier frame as well. This is "
        "only for the first ball at a new rack."
    )
    sentences = [
        f"A game has {rules.frames} frames. Each frame starts with a new rack of {pins} pins.",
        f"A frame ends when all its pins are down, or after {rules.balls} balls.",
        "A frame earns the pins that it knocked down, and any bonus. The total is what all the "
        "frames earn.",
        "All the pins with the first ball is a **strike**. "
        f"Its bonus is {the_next(rules.strike_bonus)}.",
        no_tap if rules.no_tap else "",
        "All the pins with the first two balls is a **spare**, even if the first is a miss. "
        f"Its bonus is {the_next(rules.spare_bonus)}.",
        "If the third ball knocks down the last pins, there is no bonus." * (rules.balls == 3),
        "Bonus balls also count in their own frames, as usual.",
        "If any frame still lacks bonus balls after the last frame, extra balls are bowled until "
        "none is lacking. They are bowled as if more frames followed, with a new rack when one "
        "is due, but they count only as bonus balls.",
        f"**House rule.** {inspect.getdoc(rules.earns)}" if rules.earns else "",
    ]
    return list(filter(None, sentences))


def the_next(count: int) -> str:
    return "the pins of the next ball" if count == 1 else f"the pins of the next {count} balls"


def worked(name: str, rolls: Rolls, rules: Rules) -> str:
    lines = [f"score({list(rolls)}) == {totals(rolls, rules)[-1]}", ""]
    lines += [as_text([lay_out(Written(rolls, rules))]), ""]
    for number, frame in enumerate(split_game(rolls, rules).frames, start=1):
        kind = "" if isinstance(frame, Open) else f"a {type(frame).__name__.lower()}, "
        bonus = f", bonus balls {list(frame.bonus)}" if frame.bonus else ""
        lines.append(
            f"Frame {number}: {kind}balls {list(frame.balls)}{bonus}, earns {frame.points}"
        )
    return "\n".join([f"### {name.capitalize()}", "", "```text", *lines, "```"])


def public_tests(rules: Rules, in_result: bool) -> str:
    unwrap = ".unwrap()" if in_result else ""
    tests = (
        f"    def test_{name.replace(' ', '_')}(self):\n"
        f"        self.assertEqual(score({list(rolls)}){unwrap}, {totals(rolls, rules)[-1]})\n"
        for name, rolls in worked_games(rules).items()
    )
    head = "import unittest\n\nfrom kata import score\n\n\nclass WorkedGames(unittest.TestCase):\n"
    return head + "\n".join(tests)
