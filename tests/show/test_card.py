import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from wcwidth import wcswidth

from bowling import BowlingGame, Match, Player, parse, split_frames
from bowling.testing import games, partial_games
from tests.helpers import ROLLS


def test_the_text_card():
    match = Match.resume({"Red": ROLLS, "Blue": (8, 1, 10, 5, 5)}).unwrap()
    assert match.scorecard().splitlines() == [
        "     |  1  |  2  |  3  |  4  |  5  |  6  |  7  |  8  |  9  |  10   |",
        "Red  | X   | 7 / | 9 - | X   | - 8 | 8 / | - 6 | X   | X   | X 8 1 |",
        "     | 20  | 39  | 48  | 66  | 74  | 84  | 90  | 120 | 148 |  167  |",
        "Blue | 8 1 | X   | 5 / |     |     |     |     |     |     |       |",
        "     |  9  | 29  |  /  |     |     |     |     |     |     |       |",
    ]
    assert BowlingGame((10,)).scorecard().splitlines()[2].startswith("| X   |")


@pytest.mark.parametrize(
    "tenth", ["X X X", "X 8 1", "X 7 /", "X - /", "7 / X", "- / -", "X X -", "F 7  ", "X    "]
)
def test_the_tenth_prints_as_bowlers_write_it(tenth):
    game = parse("-- " * 9 + tenth.replace(" ", "")).map(BowlingGame).unwrap()
    assert game.scorecard().splitlines()[1].endswith(f"| {tenth.replace('F', '-')} |")


@given(st.text(max_size=12), games() | partial_games())
@example("Zoe\u0308 山田 👨‍👩‍👧 ❤️ 🇳🇿", ROLLS)
@example("\x1b]0;title\x07\x1b[31mRed\x9b\u202e\n", ROLLS)
@example("Red\u200d", ROLLS)
def test_all_lines_have_one_width_and_no_control_characters(name, rolls):
    lines = Match((Player(name, rolls), Player("Blue"))).scorecard().split("\n")
    assert len(lines) == 5
    assert len(set(map(wcswidth, lines))) == 1
    assert not re.search(r"[\x00-\x1f\x7f-\x9f\u202e]", "".join(lines))


@given(st.text(max_size=12), games() | partial_games())
@example('<script>"&$a$', ROLLS)
def test_html_and_svg_are_well_formed_and_say_what_the_text_card_says(name, rolls):
    player = Player(name, rolls)
    words = sorted("".join(player.scorecard().split()).replace("|", ""))
    for markup in (player._repr_html_().replace("&nbsp;", " "), player.scorecard_svg()):
        drawn = "".join(ElementTree.fromstring(markup).itertext()).replace("Score card", "", 1)
        assert sorted("".join(drawn.split()).replace("|", "")) == words
    assert player.scorecard_svg().isascii()


def test_unchecked_rolls_are_marked_and_reach_no_cache():
    assert "| 3 ? |" in BowlingGame((3, True)).scorecard()
    assert type(split_frames((3, 1)).unwrap()[0].second) is int
