"""A game, a player and a match as immutable records. They know no rule: they ask the core."""
