"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from bowling.extras import require

require("hypothesis", extra="testing")

from bowling.testing.strategies import frames, games, illegal_games, lines, partial_games

__all__ = ["frames", "games", "illegal_games", "lines", "partial_games"]
