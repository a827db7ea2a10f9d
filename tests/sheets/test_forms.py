"""Each form of score sheet, saved in each way."""

import io
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Success

from bowling import DUCKPIN, NO_TAP, WrongTotal, notate, score, score_sheet
from bowling.testing import games
from tests.helpers import LINE, ROLLS

BOXES = "10,,7,3,9,0,10,,0,8,8,2,0,6,10,,10,,10,8,1"
NINES = "9,0," * 10
COUNTS = ",".join(map(str, ROLLS))
FRAMES = LINE.replace(" ", ",")
PLACES = [(frame, ball) for frame in range(1, 11) for ball in (1, 2)] + [(10, 3)]


def columns(pattern):
    names = (pattern.format(f=f, b=b, n=2 * f + b - 2, a="abc"[b - 1]) for f, b in PLACES)
    return ",".join(dict.fromkeys(names))


def read(text):
    """Each game as (name, score) or (name, reason)."""
    data = text if isinstance(text, bytes) else text.encode()
    return [
        (game.name, game.result.lash(lambda error: Success(error.sentence)).unwrap())
        for game in score_sheet(io.BytesIO(data))
    ]


def log(*turns):
    return "".join(f"{name},{ball}\n" for name, balls in turns for ball in balls.split())


def match_log(first, second):
    return log(*itertools.chain(*zip(first, second, strict=True)))


ZOE = [("Zoë Lee", " ".join(frame)) for frame in LINE.split()]
BO = [("Bo 2", "9 0")] * 10
SAMPLES = {
    "lines": f"Zoë Lee,{COUNTS}\nBo 2,{NINES}\n",
    "line column": f"Game,Name,Marks,Total\n1,Zoë Lee,{LINE},167\n2,Bo 2,{'9-' * 10},90\n",
    "frames": f"Bowler,{columns('{f}')},Score\nZoë Lee,{FRAMES},167\nBo 2,{'9-,' * 10}90\n",
    "balls": f"Player,{columns('f{f}_t{b}')},Total\nZoë Lee,{BOXES},167\nBo 2,{NINES},90\n",
    "a row for each frame": "Frame,Player,Ball 1,Ball 2,Ball 3\n"
    + "".join(
        f"{number},{name},{balls.replace(' ', ',')}\n"
        for number, turns in enumerate(zip(ZOE, BO, strict=True), start=1)
        for name, balls in turns
    ),
    "turns": match_log(ZOE, BO),
}
SAVED = {
    "as it is": str.encode,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "sep=|": lambda text: "sep=|\n" + text.replace(",", "|"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "separate accents": lambda text: text.replace("ë", "e\u0308"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "quotes": lambda text: ('"' + text.replace(",", '","').replace("\n", '"\n"'))[:-1],
    "a line break in a name": lambda text: text.replace("Zoë Lee", '"Zoë\nLee"'),
    "a title": lambda text: "sep=,\nTuesday league 2026,,\nExported,2026-03-01 18:30\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n \n"),
    "an empty last column": lambda text: text.replace("\n", ",\n"),
    "comments": lambda text: "# week 1\n" + text.replace("\n", "\n# checked, twice\n"),
    "7.0": lambda text: text.replace(",7,", ",7.0,").replace(",9\n", ",9.0\n"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("form", SAMPLES)
def test_every_form_saved_in_every_way(form, way):
    assert read(SAVED[way](SAMPLES[form])) == [("Zoë Lee", 167), ("Bo 2", 90)]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (LINE, None),
        (f"{LINE} # a good one: 167", None),
        (f"Ann {LINE}", "Ann"),
        (f"Ann F Lee {LINE}", "Ann F Lee"),
        (f"Malcolm X: {LINE}", "Malcolm X"),
        (f"Ann 2 {LINE}", "Ann 2"),
        (f"Ann {COUNTS}", "Ann"),
        (f"Ann [{COUNTS}]", "Ann"),
        (f"Ann {FRAMES}", "Ann"),
        (f"Player 1 {COUNTS.replace(',', ' ')}", "Player 1"),
        (f"Team #2: {LINE}", "Team #2"),
        (f'"Lee, Ann","{LINE}"', "Lee, Ann"),
        (f"山田|{LINE}", "山田"),
        (f"\x1b[32mAnn\x1b[0m,{LINE}", "Ann"),
        (f'"2 Fast, Ann",{LINE}', "2 Fast, Ann"),
    ],
)
def test_where_a_name_ends(line, name):
    assert read(line) == [(name, 167)]


def test_a_number_that_may_be_a_name_or_a_ball_is_settled_by_the_file_or_refused():
    doubtful = "Ann 1," + "1," * 17 + "5,5,3\n"
    assert "Put a colon" in read(doubtful)[0][1]
    assert read(f"{doubtful}Bo {NINES}") == [("Ann", 31), ("Bo", 90)]
    assert read(f"{doubtful}Bo 2,{COUNTS}") == [("Ann 1", 30), ("Bo 2", 167)]


@pytest.mark.parametrize(
    "pattern",
    ["Frame {f} Roll {b}", "{f}{a}", "r{n}", "F{f}B{b}", "ball{b}Frame{f}", "{f}.{b}", "Wurf {n}"],
)
@pytest.mark.parametrize("filler", ["", "0", "-", "NA"])
def test_ball_columns_among_others_like_them(pattern, filler):
    header = f"{columns(pattern + ' foul')},{columns('Frame {f}')},{columns(pattern)},Name"
    row = "0," * 21 + "20,19,9,18,8,10,6,30,28,19," + BOXES.replace(",,", f",{filler},") + ",Ann"
    open_tenth = "0," * 21 + "9," * 10 + f"{NINES}{filler},Bo"
    assert read(f"{header}\n{row}\n{open_tenth}") == [("Ann", 167), ("Bo", 90)]


def test_ball_columns_with_no_cell_left_after_a_strike():
    assert read(f"{columns('r{n}')}\n{COUNTS},,,,") == [(None, 167)]


def test_a_line_column_with_unquoted_commas():
    assert read(f"name,rolls,total\nAnn,{COUNTS},167") == [("Ann", 167)]


def test_fill_balls_in_a_column_of_their_own():
    header = f"First name,Last name,{columns('F{f}')},Bonus"
    assert read(f"{header}\nAnn,Lee,{FRAMES.replace('X81', 'X,81')}") == [("Ann Lee", 167)]


def test_a_recorded_total_is_checked():
    (game,) = score_sheet(["name,line,total", f"Ann,{LINE},176"])
    assert (game.line_number, game.rolls) == (2, ROLLS)
    assert game.result.failure() == WrongTotal(recorded=176, scored=167)


@pytest.mark.parametrize(
    ("form", "old", "new", "reason"),
    [
        ("lines", "9,0,10", "9,2,10", "Frame 3, ball 2"),
        ("lines", "10,7,3", "10,7,?", "is not a mark"),
        ("line column", "167", "about 170", "is not a score"),
        ("line column", "Zoë Lee", '"Zoë Lee', "no balls"),
        ("frames", "9-,X", "02-Sep,X", "turned the frame into one"),
        ("frames", "9-,X", "7/2/2026,X", "turned the frame into one"),
        ("frames", "-8", "8", "dropped a leading 0"),
        ("frames", "-8", "", "frame 5 is empty"),
        ("balls", BOXES, "," * 20, "a total of 167 but no balls"),
        ("balls", f"{BOXES},167", "-," * 21, "no balls"),
        ("balls", "9,0,10", "9,,10", "lacks a ball"),
        ("balls", ",,0,8", ",,,8", "Frame 5 has an empty cell"),
        ("balls", "10,,7", "10,4,7", "Frame 1 is over"),
        ("balls", "7,3", "73,", "73 pins cannot fall"),
        ("balls", "Zoë Lee", "Lee, Zoë", "more cells than the header"),
        ("turns", "Zoë Lee,7", "Zoë Lee,77", "77 pins cannot fall"),
        ("turns", "Zoë Lee,6\n", "", "the turn passed"),
        ("turns", "Zoë Lee,1\n", "Zoë Lee,1\nZoë Lee,1\n", "the game was already over"),
    ],
)
def test_a_bad_game_is_reported_and_the_rest_are_scored(form, old, new, reason):
    games = read(SAMPLES[form].replace(old, new, 1))
    games.remove(("Bo 2", 90))
    ((_, message),) = games
    assert reason in message


def test_a_bad_first_line_is_not_taken_for_a_title():
    assert [name for name, _ in read(f"Week: one\n\nAnn: ill\nBo: {LINE}")] == ["Ann", "Bo"]
    assert read(f"Ann: {LINE}\nBo: 7\nBo: 2\nCy")[::3] == [
        ("Ann", 167),
        ("Cy", "There are no balls on this line."),
    ]


def test_a_row_of_totals_and_a_repeated_header_are_not_games():
    text = SAMPLES["balls"] * 2 + "Total,19,0,16" + "," * 19 + "257\n"
    assert [total for _, total in read(text)] == [167, 90, 167, 90]


@pytest.mark.parametrize("copies", [0, 2])
@pytest.mark.parametrize("place", range(31))  # Up to the last frame, where a slip can be legal.
def test_a_line_lost_or_doubled_in_a_turn_log_is_reported_and_changes_no_score(place, copies):
    lines = SAMPLES["turns"].splitlines(keepends=True)
    games = read("".join(lines[:place] + [lines[place]] * copies + lines[place + 1 :] + lines))
    scores = [game for game in games if isinstance(game[1], int)]
    assert set(scores) <= {("Zoë Lee", 167), ("Bo 2", 90)}
    assert len(scores) < len(games)
    if lines[place].endswith(("9\n", "6\n")):  # No strike is involved, so one game is lost.
        assert len(scores) == 3


def test_turn_logs_in_other_orders():
    both = [("Zoë Lee", 167), ("Bo 2", 90)]
    assert read(match_log(ZOE, BO) + match_log(BO, ZOE)) == both + both[::-1]
    assert read(log(*ZOE, *BO, *ZOE)) == [*both, both[0]]
    assert read("A 9\nB 1\nA 0\nB 1\n" * 10) == [("A", 90), ("B", 20)]


def test_one_players_log_goes_on_after_a_bad_ball_only_if_its_place_is_certain():
    game = "9 0 " * 10
    assert read(log(("Bo", game.replace("0", "?", 1) + game)))[1] == ("Bo", 90)
    ((_, message),) = read(log(("Bo", "? 0 " + "0 0 " * 9 + game)))
    assert "cannot be placed" in message


@given(st.lists(games(), min_size=1, max_size=3))
def test_any_games_read_back_from_lines_and_from_a_log(played):
    wanted = [("Ann", score(rolls).unwrap()) for rolls in played]
    assert read("".join(f"Ann {notate(rolls).unwrap()}\n" for rolls in played)) == wanted
    assert read("".join(f"Ann\t{pins}\n" for rolls in played for pins in rolls)) == wanted


@given(st.sampled_from(list(SAMPLES.values())), st.integers(0, 300), st.binary(max_size=6))
def test_no_damage_raises(text, place, damage):
    data = text.encode()
    assert read(data[:place] + damage + data[place:])


def test_it_is_lazy():
    endless = score_sheet(itertools.repeat(LINE))
    assert [game.line_number for game in itertools.islice(endless, 100)] == list(range(1, 101))


def test_a_long_line_is_refused_before_its_end_is_read():
    file = io.StringIO("X" * 10**6 + f"\n{LINE}")
    games = score_sheet(file)
    assert "at most 10,000" in str(next(games).result.failure())
    assert file.tell() < 11_000
    assert next(games)[:2] == (2, None)


@pytest.mark.parametrize(
    "lines", ["league.csv", None, io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")]
)
def test_what_is_not_lines_says_how_to_open_a_file(lines):
    (game,) = score_sheet(lines)
    assert "open(path, 'rb')" in str(game.result.failure())


@pytest.mark.parametrize("text", ["Ann: {}", "Ann {}", "Bowler,Marks,Total\nAnn,{},90"])
def test_a_game_on_each_line_takes_any_rules(text):
    (game,) = score_sheet(text.format("234 " * 10).splitlines(), rules=DUCKPIN)
    assert (game.name, game.result) == ("Ann", Success(90))


@pytest.mark.parametrize("form", ["frames", "balls", "turns"])
def test_a_layout_that_fits_only_ten_pin_says_so(form):
    (game,) = score_sheet(SAMPLES[form].splitlines(), rules=NO_TAP)
    assert game.result.failure().whole_file
    assert "fits only ten-pin" in str(game.result.failure())


def test_utf_16_without_its_mark_must_be_named():
    data = SAMPLES["frames"].encode("utf-16-be")
    assert "--encoding" in read(data)[0][1]
    assert next(score_sheet(io.BytesIO(data), encoding="utf-16-be")).result == Success(167)
