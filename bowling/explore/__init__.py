"""Every game counted, exact odds, a league's tables, plots, and a lane to click on."""

from bowling.explore.bowler import BadModel, Bowler
from bowling.explore.counting import games_per_score
from bowling.explore.odds import final_scores, match_odds, odds_by_ball
from bowling.explore.plots import plot_odds, plot_scores, plot_totals
from bowling.explore.tables import frames_table, games_table, league_table
from bowling.explore.what_if import rescore
from bowling.explore.widget import lane

__all__ = [
    "BadModel",
    "Bowler",
    "final_scores",
    "frames_table",
    "games_per_score",
    "games_table",
    "lane",
    "league_table",
    "match_odds",
    "odds_by_ball",
    "plot_odds",
    "plot_scores",
    "plot_totals",
    "rescore",
]
