"""What `bowling play` says and does, as pure functions. The history is a tuple of matches."""

import shlex

from returns.pipeline import is_successful
from returns.result import Failure, Result

from bowling.core.scoring import best_total
from bowling.errors import BowlingError
from bowling.notation.marks import line_of, pins_for, why_not_mark
from bowling.notation.spelling import one_mark
from bowling.play.match import Match, Player, position_of

History = tuple[Match, ...]  # The match at the start, and after each ball since.

HELP = "Type each ball as a count or a mark (7, 10, X, /, -, F), or undo, or quit."


def step(history: History, entry: str) -> tuple[History, str]:
    """The history after one line of input, and the reply. A bad entry changes nothing."""
    words, after = entry.split(), history
    if not words or entry.strip().lower() in ("help", "?"):
        return history, HELP
    for word in words:
        if word.lower() == "undo":
            after = after[:-1] or after
            continue
        result = bowl(after[-1], one_mark(word))
        if not is_successful(result):
            note = " No ball of that entry was counted." if len(words) > 1 else ""
            return history, result.failure().sentence + note
        after = (*after, result.unwrap())
    if len(history) == len(after) == 1 and words[0].lower() == "undo":
        return history, "There is nothing to undo."
    return after, report(after[-1])


def bowl(match: Match, mark: str) -> Result[Match, BowlingError]:
    """The match after the ball that a mark stands for."""
    player = match.current_player.value_or(match.players[-1])
    pins = pins_for(position_of(player), mark)
    return Failure(why_not_mark(player.rolls, mark)) if pins is None else match.roll(pins)


def report(match: Match) -> str:
    """The card, and under it the standings or each player's best possible score."""
    best = ", ".join(f"{player.name} {best_total(player.rolls)}" for player in match.players)
    results = (f"{place}. {name} {score}" for place, name, score in match.standings.value_or(()))
    return match.scorecard() + "\n" + ("\n".join(results) or f"Best possible: {best}")


def question(player: Player) -> str:
    """The prompt for a player's next ball."""
    at = position_of(player)
    pins = "1 pin" if at.standing == 1 else f"{at.standing} pins"
    return f"{player.name}, frame {at.frame}, ball {at.ball}, {pins} standing: "


def resume_command(match: Match) -> str:
    """The command that goes on from here, quoted for a POSIX shell."""
    games = (f"{player.name}: {line_of(player.rolls)}".rstrip() for player in match.players)
    return shlex.join(["bowling", "play", *games])
