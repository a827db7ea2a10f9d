"""Count every game, model a bowler, and compute the odds exactly. Plots and a lane to click on."""

from bowling.explore.bowler import BadModel, Bowler
from bowling.explore.counting import games_per_score
from bowling.explore.odds import final_scores, match_odds, odds_by_ball
from bowling.explore.plots import plot_odds, plot_scores, plot_totals
from bowling.explore.widget import lane

__all__ = [
    "BadModel",
    "Bowler",
    "final_scores",
    "games_per_score",
    "lane",
    "match_odds",
    "odds_by_ball",
    "plot_odds",
    "plot_scores",
    "plot_totals",
]
