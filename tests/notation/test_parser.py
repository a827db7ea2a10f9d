import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Success

from bowling import (
    CANDLEPIN,
    CURRENT_FRAME,
    NO_TAP,
    TEN_PIN,
    BadNotation,
    BowlingGame,
    NotEnoughPinsLeft,
    Rules,
    notate,
    parse,
    score_line,
)
from bowling.testing import games, lines, partial_games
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
        ("X 10 70", (10, 1, 0, 7, 0)),
        ("0/ X 10", (0, 10, 10, 1, 0)),
        ("X 10 72", None),
        ("X 10", None),
        ("X0 10 72", None),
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


@pytest.mark.parametrize(
    ("line", "as_one_pin", "as_a_strike"),
    [
        ("X X X X 10 X X X X XXX", 243, 300),
        ("10 10 10 10 10 10 10 10 10 X X X", 39, 300),
        ("X|7/|9-|10|-8|8/|-6|X|X|X81", 150, 167),
        ("XXXX10XXXXXXX", 243, 300),
    ],
)
def test_a_ten_among_strikes_is_refused_with_both_readings(line, as_one_pin, as_a_strike):
    message = score_line(line).failure().sentence
    assert f"for {as_one_pin}, or" in message
    assert message.endswith(f"for {as_a_strike}.")


@pytest.mark.parametrize(
    ("rules", "line", "rolls"),
    [
        (CANDLEPIN, "334 33X --X 7/ X", (3, 3, 4, 3, 3, 4, 0, 0, 10, 7, 3, 10)),
        (CANDLEPIN, "X-- 123", (10, 1, 2, 3)),
        (CANDLEPIN, "7,3,,10,,,1,2,3", (7, 3, 10, 1, 2, 3)),
        (CANDLEPIN, "33/", "only a second ball makes a spare"),
        (CANDLEPIN, "3X", "a strike needs a fresh rack"),
        (CANDLEPIN, "33 123", "lacks a ball"),
        (CANDLEPIN, "10 0 0 " * 9 + "10 10 10", "only without the 0 after each strike"),
        (NO_TAP, "9 9 34", (9, 9, 3, 4)),
        (NO_TAP, "9 10 9", (9, 10, 9)),
        (NO_TAP, "X 9/", "Frame 2 is over"),
        (NO_TAP, "X 9-", "Frame 2 is over"),
        (CURRENT_FRAME, "[10, 0] " * 10, (10,) * 10),
        (TEN_PIN, "X " * 11 + "X-", "the game was over"),
        (Rules(pins=5), "X 10 4/", (5, 1, 0, 4, 1)),
        (Rules(pins=5), "5 10 3", "10 pins cannot fall"),
        (Rules(pins=15), "X | 12 / | 10 3", (15, 12, 3, 10, 3)),
        (Rules(pins=15), "15, 12, 3", (15, 12, 3)),
    ],
)
def test_lines_under_other_rules(rules, line, rolls):
    result = parse(line, rules=rules)
    assert rolls in str(result.failure()) if isinstance(rolls, str) else result == Success(rolls)


@given(st.from_type(Rules), st.data())
def test_every_way_of_writing_reads_back_under_any_rules(rules, data):
    rolls = data.draw(games(rules=rules) | partial_games(rules=rules))
    assert parse(notate(rolls, rules=rules).unwrap(), rules=rules) == Success(rolls)
    assert isinstance(score_line(data.draw(lines(rules=rules)), rules=rules), Success)


@pytest.mark.parametrize(
    ("line", "fouls", "splits"),
    [
        ("X (8)/ F9", (3,), (1,)),
        ("x- s81 ⑦f", (4,), (1, 3)),
        ("[10, 0], [F, 0], [10, 0], [0, F]", (1, 5), ()),
        ("(8, 1), (7, 2)", (), ()),
    ],
)
def test_fouls_and_splits_are_kept_with_their_balls(line, fouls, splits):
    game = BowlingGame.from_line(line).unwrap()
    assert (game.fouls, game.splits) == (fouls, splits)


def test_hyphens_that_may_part_the_frames_are_ambiguous():
    assert "does it part the frames?" in str(parse("34-25-61-43-22-80-17").failure())
    assert parse("34 -2 5- 61 -4 3- 22 -8 -- 17").unwrap()[:4] == (3, 4, 0, 2)


def test_a_line_whose_spaces_or_commas_could_part_the_frames_is_refused():
    reason = parse("X 0,1 2,3 4,1 2,3 4,1 2,3 4,1 2,3 5,5 3").failure().sentence
    assert "for 60" in reason and "for 62" in reason
