import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Success

from bowling import BadNotation, NotEnoughPinsLeft, notate, parse, score_line
from bowling.testing import games, partial_games
from tests.helpers import LINE, ROLLS


@pytest.mark.parametrize(
    "line",
    [
        LINE,
        "x7/9-x-88/-6xxx81",
        "X|7/|9-|X|-8|8/|-6|X|X|X||81",
        "| X   | 7 / | 9 - | X   | - 8 | 8 / | - 6 | X   | X   | X 8 1 |",
        "X, 7 /, 9 G, X, F 8, 8 /, 0 6, X, X, X 8 1",
        "10 7,3 9,0 10 0,8 8,2 0,6 10 10 10,8,1",
        "10  7 3  9 0  10  0 8  8 2  0 6  10  10  10 8 1",
        "10  7  3  9  0 10  0  8  8  2  0  6 10 10 10  8  1",
        "10 7 3  9 0 10 0  8 8 2 0 6 10 10 10 8 1",
        "10;7;3;9;0;10;0;8;8;2;0;6;10;10;10;8;1;;",
        "10,,7,3,9,0,10,,0,8,8,2,0,6,10,,10,,10,8,1",
        "10\t\t7\t3\t9\t0\t10\t\t0\t8\t8\t2\t0\t6\t10\t\t10\t\t10\t8\t1",
        "X 7 / 9 - 10 - 8 8 / - 6 X 10 X 8 1",
        "X- 73 90 X- 08 82 06 X0 X0 X 8 1",
        "X (7)/ 9- X -8 S8/ -6 X X X⑧1",
        "×\u00a07/\u20099— X ‒8 8/ −6 X X X81\r\n",
        "[‘X’, ‘7/’, ‘9-’, ‘X’, ‘-8’, ‘8/’, ‘-6’, ‘X’, ‘X’, ‘X81’]",
        "[[10,null],[7,3],[9,0],[10],[0,8],[8,2],[0,6],[10,0],[10,0],[10,8,1]]",
        "((10,), (7, 3), (9, 0), (10,), (0, 8), (8, 2), (0, 6), (10,), (10,), (10, 8, 1))",
        "10 7/ 9- 10 -8 8/ -6 10 10 10 8 1",
        str([float(pins) for pins in ROLLS]),
        json.dumps(ROLLS, indent="\t"),
    ],
)
def test_one_game_written_in_many_ways(line):
    assert parse(line) == Success(ROLLS)


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("", ()),
        ("10", (10,)),
        ("10 1 0", (10, 1, 0)),
        ("X 10 72", (10, 1, 0, 7, 2)),
        ("X 10", (10, 1, 0)),
        ("81 72 10 5 4", None),
        ("11", (1, 1)),
        ("-1 5", (0, 1, 5)),
        ("10 0 5", (10, 0, 5)),
    ],
)
def test_what_ten_and_its_neighbours_mean(line, rolls):
    assert parse(line).value_or(None) == rolls


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("X 5^6", "Frame 2, ball 2: 6 pins cannot fall"),
        ("22 2 ^22", "Frame 2, ball 2: this frame lacks a ball"),
        ("2 ^22 22 2", "lacks a ball"),
        ("[[2], [^2]]", "lacks a ball"),
        ("2 2|2|^2 2", "lacks a ball"),
        ("2 2   2   ^2 2   2 2   2 2   2 2   2", "lacks a ball"),
        ("22^22 22", "Frame 1 is over"),
        ("[[10, ^10], [3, 4]]", "Frame 1 is over"),
        ("5,,^3,4", "this place is empty"),
        ("22||^22", "this place is empty"),
        ("-^X", "a strike needs a fresh rack"),
        ("^/", "a spare needs a ball before it"),
        ("10 10 10 ^11", "11 pins cannot fall"),
        ("[^-1, 10, 10]", "-1 is not a count"),
        ("1 ^2.5 3", "'2.5' is not a count"),
        ("7^S 81", "'S' is not a mark"),
        ("X ^山", "is not a mark"),
        ("^10 7/", 'Write "1- 7/", or "X 7/"'),
    ],
)
def test_a_refusal_points_at_the_place(marked, reason):
    line = marked.replace("^", "")
    message, shown, caret = str(parse(line).failure()).split("\n")
    assert reason in message
    assert (shown, caret) == ("  " + line, "  " + " " * marked.index("^") + "^")


def test_an_illegal_ball_keeps_the_cores_error():
    error = parse("X 56").failure()
    assert (error.frame, error.ball, error.cause) == (2, 2, NotEnoughPinsLeft(2, 2, 6, 5))


@pytest.mark.parametrize("line", ["10 0 " * 9 + "10 10 10", "10,0," * 12, "X - " * 9 + "X X X"])
def test_a_game_that_is_finished_only_without_its_padding_says_so(line):
    assert "only without the 0 after each strike" in str(parse(line).failure())


def test_a_game_that_is_finished_both_ways_is_refused_with_both():
    message = str(parse("10 0 3 4 " + "0 0 " * 6 + "0 5 5 1").failure())
    assert '"X -3 4- -- -- -- -- -- -- 5/1" for 31' in message
    assert '"X 34 -- -- -- -- -- -- -5 51" for 35' in message


def test_padding_does_not_matter_where_the_totals_agree():
    assert score_line("10 0 " + "0 0 " * 7 + "0 5 5 1") == Success(21)


def test_long_text_is_refused_and_not_repeated():
    assert parse(LINE.ljust(1000)) == Success(ROLLS)
    assert parse(LINE.ljust(1001)).failure() == BadNotation(
        "A game is at most 1,000 characters long."
    )


def test_control_characters_are_not_echoed():
    assert "\x1b" not in str(parse("X \x1b[2J").failure())


@given(games() | partial_games())
def test_parse_undoes_notate(rolls):
    assert notate(rolls).bind(parse) == Success(rolls)


@given(games(), st.sampled_from([" ", ",", ", ", "|", "\t"]))
def test_a_flat_list_is_read_right_or_refused_for_padding(rolls, separator):
    result = parse(separator.join(map(str, rolls)))
    assert result == Success(rolls) or "padding" in result.failure().reason


@given(st.text("Xx/-0123456789 ,|[]().SGF\t", max_size=40))
def test_whatever_is_read_is_a_legal_game(text):
    result = parse(text)
    if isinstance(result, Success):
        assert notate(result.unwrap()).bind(parse) == result
    else:
        assert 0 <= result.failure().index < len(text)
