"""Which names can make a match."""

from collections.abc import Sequence

from bowling.errors.quoting import brief, is_not, printable, width

MOST_PLAYERS = 100
LONGEST_NAME = 100


def problem_with_names(names: Sequence[object]) -> str | None:
    """Why these names cannot make a match. Names that look the same are the same."""
    if not names:
        return "There are no players. A match needs at least one."
    if len(names) > MOST_PLAYERS:
        return f"A match has at most {MOST_PLAYERS} players, not {len(names):,}."
    seen: set[str] = set()
    for number, name in enumerate(names, start=1):
        if not isinstance(name, str):
            return f"Player {number}'s name must be text. " + is_not(brief(name), "text")
        if len(name) > LONGEST_NAME:
            return f"Player {number}'s name is longer than {LONGEST_NAME} characters."
        if not width(shown := printable(name)):
            return f"Player {number}'s name is blank."
        if shown in seen:
            return f"Two players are called {shown}. Give each a name of their own."
        seen.add(shown)
    return None
