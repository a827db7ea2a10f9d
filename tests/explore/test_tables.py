"""A league in a DataFrame."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bowling import NO_TAP, Match, Rules, notate, score, score_sheet
from bowling.explore import (
    Bowler,
    final_scores,
    frames_table,
    games_table,
    league_table,
    match_odds,
    odds_by_ball,
)
from bowling.explore.league import LeagueRow
from bowling.testing import games
from tests.helpers import LINE, PERFECT, ROLLS

SHEET = f"""date,bowler,lane,marks,score
2026-03-01,Ann,7,{LINE},167
2026-03-01,Bo,8,XXXXXXXXXXXX,
2026-03-08,Ann,7,,174
2026-03-08,Bo,8,X 56,
"""


@pytest.fixture(params=["name", "path", "bytes", "text", "DataFrame", "indexed"])
def source(request, tmp_path):
    (path := tmp_path / "league.csv").write_text(SHEET)
    return {
        "name": str(path),
        "path": path,
        "bytes": io.BytesIO(SHEET.encode()),
        "text": io.StringIO(SHEET),
        "DataFrame": pd.read_csv(path),
        "indexed": pd.read_csv(path, index_col="bowler"),
    }[request.param]


def test_games_keep_their_own_columns_and_every_error(source):
    table = games_table(source).unwrap()
    assert list(table["line_number"]) == [2, 3, 4, 5]
    assert list(table["rolls"]) == [ROLLS, PERFECT, None, None]
    assert table.groupby("name")["score"].mean().to_dict() == {"Ann": 170.5, "Bo": 300}
    assert (table["lane"].sum(), table["source_score"].sum(), table["date"].nunique()) == (
        30,
        341,
        2,
    )
    assert list(table["error"].notna()) == [False, False, True, True]


def test_frames_add_up_to_their_games(source):
    table = frames_table(source).unwrap()
    assert table.groupby("name")["points"].sum().to_dict() == {"Ann": 167, "Bo": 300}
    assert table.groupby("lane")["strike"].mean().to_dict() == {7: 0.5, 8: 1}
    assert (len(table), table["error"].count(), table["rolls"][9]) == (22, 2, (10, 8, 1))


def test_the_league(source):
    bo, ann = league_table(source).unwrap().itertuples(index=False)
    assert ann[:10] == ("Ann", 2, 170, 174, 40, 0.5, 0.4, 7.4, 0, 0)
    assert (bo.handicap, bo.clean_games, bo.errors, bo.error[:7]) == (0, 1, 1, "Line 5:")


def test_a_log_of_totals_counts_unless_a_total_is_in_doubt():
    assert list(league_table(["Name,G1,G2,Total", "Ann,150,161,311"]).unwrap()["average"]) == [155]
    for doubtful in (["Name,Hdcp,Total", "Ann,40,190"], ["Name,Total", "Ann,480"]):
        assert "calls no column a game" in str(league_table(doubtful).failure())


def test_a_no_tap_strike_is_a_strike_with_a_first_ball_of_nine():
    table = league_table([f"Ann: {'9 ' * 12}"], rules=NO_TAP).unwrap()
    assert (table["strike_rate"][0], table["first_ball_average"][0]) == (1, 9)


@pytest.mark.parametrize("table", [games_table, frames_table, league_table])
@pytest.mark.parametrize("source", ["no such file.csv", None, [], ["{}"], pd.DataFrame()], ids=str)
def test_what_is_no_sheet_is_a_failure(table, source):
    assert table(source).failure().whole_file


def test_a_fit_leaves_out_refused_rows_and_says_why_if_none_is_left():
    lines = SHEET.splitlines()
    for read in (games_table(lines).unwrap(), frames_table(lines).unwrap(), score_sheet(lines)):
        assert Bowler.fit(read) == Bowler.fit([ROLLS, PERFECT])
    assert "174 but no balls" in str(Bowler.fit(games_table(lines).unwrap()[2:]).failure())
    assert "open(path, 'rb')" in str(Bowler.fit(score_sheet("league.csv")).failure())
    assert "has no rolls" in str(Bowler.fit(league_table(lines).unwrap()).failure())


@pytest.mark.parametrize(("extra", "wanted"), [(132, (0, 0)), (133, (0, 1)), (900, (1, 0))])
def test_a_handicap_is_added_to_the_score(extra, wanted):
    match, extras = Match.resume({"Ann": ROLLS, "Bo": PERFECT}).unwrap(), {"Ann": extra}
    ann, bo = match_odds(match, Bowler.uniform(), handicaps=extras).unwrap()
    assert (ann.win, ann.tie, bo.win) == (*wanted, 1 - sum(wanted))
    assert odds_by_ball(match, Bowler.uniform(), handicaps=extras).unwrap()[-2] == ann


@pytest.mark.parametrize("extras", [20, {"Anne": 20}, {"Ann": 2.5}, {"Ann": float("nan")}])
def test_a_bad_handicap_is_refused(extras):
    match = Match.start("Ann", "Bo").unwrap()
    assert "handicap" in str(match_odds(match, Bowler.uniform(), handicaps=extras).failure())


CELLS = st.one_of(
    games().map(lambda rolls: notate(rolls).unwrap()), st.sampled_from(["X 56", "X 7/", "174", ""])
)
ROWS = st.tuples(st.sampled_from(["Ann", "Bo", "Total Wipeout"]), CELLS, CELLS)
FIGURES = list(LeagueRow._fields)


@settings(max_examples=settings.default.max_examples // 4)
@given(st.lists(ROWS, min_size=1, max_size=4), st.data())
def test_a_table_of_ours_whole_or_filtered_gives_the_figures_of_just_its_games(rows, data):
    sheet, how = pd.DataFrame(rows, columns=["Name", "G1", "G2"]), "name=Name,game=G1,game=G2"
    by_game, by_frame = (one(sheet, columns=how).unwrap() for one in (games_table, frames_table))
    kept = sorted(data.draw(st.sets(st.sampled_from(list(by_game.index)), min_size=1)))
    places = by_game.loc[kept, ["line_number", "game_in_line"]].itertuples(index=False)
    just_those = [(rows[line - 2][0], rows[line - 2][game]) for line, game in places]
    wanted = league_table(pd.DataFrame(just_those, columns=["N", "G"]), columns="name=N,game=G")
    for table in (by_game.loc[kept], by_frame[by_frame["game_index"].isin(kept)]):
        for source in (table, table[::-1], io.StringIO(table.to_csv())):
            found = league_table(source).unwrap()[FIGURES].set_index("name").sort_index()
            assert found.equals(wanted.unwrap()[FIGURES].set_index("name").sort_index())


def test_some_frames_of_a_game_are_no_game():
    table = frames_table([f"Ann: {LINE}", f"Bo: {'9-' * 10}"]).unwrap()
    for part in (
        table[table["frame"] <= 5],
        table[table["frame"] != 3],
        table[table["strike"] == 1],
    ):
        assert league_table(part).unwrap()["games"].sum() == 0
    assert list(league_table(pd.concat([table, table])).unwrap()["games"]) == [2, 2]


def test_numpy_integers_are_numbers():
    table = league_table(SHEET.splitlines(), basis=np.int64(200), percent=np.int8(90)).unwrap()
    assert list(table["handicap"]) == [0, 27]
    assert next(Bowler.uniform().balls(np.int64(1))) == next(Bowler.uniform().balls(1))
    assert score([5] * 5, rules=Rules(pins=np.int64(5), frames=np.int64(3))).unwrap() == 45


def test_a_bowler_from_an_average():
    short = Rules(frames=2)
    for average in (0, np.int64(20), 41.5, 60):
        bowler = Bowler.from_average(average, rules=short).unwrap()
        assert final_scores(bowler).unwrap().mean == pytest.approx(average, abs=0.01)
    for bad in (-1, 61, float("nan"), "30"):
        assert "an average from 0 to 60" in str(Bowler.from_average(bad, rules=short).failure())


def test_a_table_of_ours_may_lose_a_column_or_become_another():
    by_game = games_table(["Name,G1,G2", f"Ann,{LINE},{'9-' * 10}"]).unwrap()
    by_frame = frames_table(by_game).unwrap()
    assert list(by_frame["game_in_line"]) == [1] * 10 + [2] * 10
    for table, column in [(by_frame, "line_number"), *((by_game, one) for one in by_game)]:
        if column != "name":
            assert list(league_table(table.drop(columns=column)).unwrap()["average"]) == [128]


@pytest.mark.parametrize("make", [games_table, frames_table])
def test_a_table_that_goes_back_in_keeps_its_errors_and_line_numbers(make):
    sheet = [
        "Name,Marks,Total",
        f"Ann,{'X' * 12},",
        "",
        "Bo,X 56,",
        f"Bo,{'X' * 12},299",
        "Bo,,150",
    ]
    table = make(sheet).unwrap()
    again = make(table[table["name"] == "Bo"]).unwrap()
    assert again["line_number"].tolist() == [4, 5, 6]
    (error,) = league_table(again).unwrap()["error"]
    assert error == league_table(sheet).unwrap()["error"].iloc[1]
    assert error.startswith("Line 4: Frame 2, ball 2")


def test_one_bad_row_leaves_the_numbers_of_frames_whole():
    table = frames_table([f"Ann: {'X' * 12}", "Bo: X 56"]).unwrap()
    assert {table[name].dtype.kind for name in ("frame", "strike", "points", "only_total")} == {"i"}


def test_plain_rolls_make_a_table_and_a_saved_table_can_be_fitted(tmp_path):
    table = games_table([ROLLS, list(PERFECT), ROLLS[:5], [11] * 10]).unwrap()
    assert table["score"].tolist()[:2] == [167, 300] and "11 pins" in table["error"][3]
    assert len(frames_table([PERFECT]).unwrap()) == 10
    table.to_csv(tmp_path / "saved.csv", index=False)
    assert Bowler.fit(pd.read_csv(tmp_path / "saved.csv")) == Bowler.fit(table)
