import re
from itertools import islice
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from wcwidth import wcswidth

from bowling import (
    DUCKPIN,
    BowlingGame,
    Match,
    Player,
    Rules,
    notate,
    parse,
    running_totals,
    score,
    split_frames,
)
from bowling.learn import explain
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


def read_text(card):
    """Each player's marks and totals, frame by frame, as the text card shows them."""
    lines = [line.split("|")[1:-1] for line in card.splitlines()[1:]]
    return [[re.sub("[ ()]", "", cell) for cell in line] for line in lines]


def read_html(card):
    """The same from the HTML card. A total spans the squares of its frame."""
    rows = [
        row.findall("td") for row in ElementTree.fromstring(card.replace("&nbsp;", "")).iter("tr")
    ]
    lines = []
    for marks, totals in zip(rows[1::2], rows[2::2], strict=True):
        squares = (normalize("NFKC", cell.text or "") for cell in marks)
        lines.append(["".join(islice(squares, int(total.get("colspan")))) for total in totals])
        lines.append([total.text or "" for total in totals])
    return lines


def read_svg(card):
    """The same from the SVG card, by where each word is drawn."""
    picture = ElementTree.fromstring(card)
    top = [shape for shape in picture.findall("{*}rect") if shape.get("y") == "0"]
    spans = [range(int(r.get("x")), int(r.get("x")) + int(r.get("width"))) for r in top]
    words = sorted(
        (int(t.get("y")), int(t.get("x")), t.text or "") for t in picture.findall("{*}text")
    )
    heights = sorted({y for y, x, _ in words if x >= spans[0].start})[1:]
    return [
        ["".join(w for y, x, w in words if y == h and x in span) for span in spans] for h in heights
    ]


@given(st.from_type(Rules), st.data())
def test_every_card_has_the_right_marks_and_totals_in_the_right_frames(rules, data):
    played = data.draw(st.tuples(games(rules=rules), partial_games(rules=rules)))
    match = Match.resume(dict(zip("AB", played, strict=True)), rules=rules).unwrap()
    drawn = read_text(match.scorecard())
    assert read_html(match._repr_html_()) == read_svg(match.scorecard_svg()) == drawn
    assert len(set(map(len, match.scorecard().splitlines()))) == 1
    for rolls, marks, totals in zip(played, drawn[::2], drawn[1::2], strict=True):
        assert "".join(marks) == re.sub("[ |]", "", notate(rolls, rules=rules).unwrap())
        settled = running_totals(rolls, rules=rules).unwrap()
        assert tuple(map(int, totals[: len(settled)])) == settled


@given(st.text(max_size=12), games() | partial_games())
@example('<script>"&$a$', ROLLS)
def test_html_and_svg_are_well_formed_and_say_what_the_text_card_says(name, rolls):
    player = Player(name, rolls)
    words = sorted("".join(player.scorecard().split()).replace("|", ""))
    for markup in (player._repr_html_().replace("&nbsp;", " "), player.scorecard_svg()):
        drawn = "".join(ElementTree.fromstring(markup).itertext()).replace("Score card", "", 1)
        assert sorted("".join(drawn.split()).replace("|", "")) == words
    assert player.scorecard_svg().isascii()


def test_a_foul_and_a_split_show_on_every_card():
    line = "X X X 72 (8)/ F9 X 7/ 9- XX8"
    game = BowlingGame.from_line(line).unwrap()
    assert "| 7 2 |(8)/ | F 9 |" in game.scorecard()
    assert (
        read_html(game._repr_html_())
        == read_svg(game.scorecard_svg())
        == read_text(game.scorecard())
    )
    assert game._repr_html_().count("⑧") == 1
    picture = ElementTree.fromstring(game.scorecard_svg())
    (circle,) = picture.findall("{*}circle")
    assert [t.text for t in picture.findall("{*}text") if t.get("x") == circle.get("cx")] == ["8"]
    assert explain(line).unwrap()._repr_html_().startswith(game._repr_html_())
    assert "|(8)/ | F 9 |" in Match.resume({"Red": line}).unwrap().scorecard()


@pytest.mark.parametrize("rolls", [(5, 6), (10,) * 13, "X 7/"])
def test_a_game_that_cannot_happen_gets_a_warning_on_every_card(rolls):
    game, warning = BowlingGame(rolls), f"Warning: {score(rolls).failure()}"
    assert game.scorecard().endswith(f"|\n{warning}")
    assert len(set(map(len, game.scorecard().splitlines()[:3]))) == 1
    for markup in (f"<div>{game._repr_html_()}</div>", game.scorecard_svg()):
        words = " ".join(ElementTree.fromstring(markup.replace("&nbsp;", "")).itertext())
        assert warning in " ".join(words.split())


def test_players_under_different_rules_share_a_card():
    match = Match([Player("A", (1, 2), rules=Rules(frames=2)), Player("B", (1, 2), rules=DUCKPIN)])
    assert read_html(match._repr_html_()) == read_text(match.scorecard())
    assert [line[0] for line in read_text(match.scorecard())] == ["12", "3", "12", ""]


def test_unchecked_rolls_are_marked_and_reach_no_cache():
    assert "| 3 ? |" in BowlingGame((3, True)).scorecard()
    assert type(split_frames((3, 1)).unwrap()[0].second) is int
