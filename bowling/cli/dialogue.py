"""What `bowling play` says and does, as pure functions. The history is a tuple of matches."""

from dataclasses import replace

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.cli.card import for_console
from bowling.cli.words import quoted
from bowling.core.scoring import max_score
from bowling.errors import BowlingError
from bowling.notation.marks import error_of_mark, pins_for
from bowling.notation.spelling import is_split_at, one_mark
from bowling.notation.writer import line_of
from bowling.play.bowled import written
from bowling.play.match import Match, Player, where_is, who_is_up, with_player

History = tuple[Match, ...]  # The match at the start, and after each ball since.

HELP = "Type each ball as a count or a mark (7, X, /, -, F, or S8 for a split), or undo, or quit."


def step(history: History, entry: str, encoding: str = "utf-8") -> tuple[History, str]:
    """The history after one line of input, and the reply. A bad entry changes nothing."""
    words, after = entry.split(), history
    if not words or entry.strip().lower() in ("help", "?"):
        return history, HELP
    for word in words:
        if word.lower() == "undo":
            after = after[:-1] or after
            continue
        result = bowl(after[-1], word)
        if not is_successful(result):
            note = " No ball of that entry was counted." if len(words) > 1 else ""
            return history, result.failure().sentence + note
        after = (*after, result.unwrap())
    if len(history) == len(after) == 1 and words[0].lower() == "undo":
        return history, "There is nothing to undo."
    return after, report(after[-1], encoding)


def bowl(match: Match, word: str) -> Result[Match, BowlingError]:
    """The match after the ball that a word stands for. A foul or a split is kept for the card."""
    player, mark = who_is_up(match), one_mark(word)
    pins = pins_for(where_is(player), mark)
    if pins is None:
        return Failure(error_of_mark(player.rolls, mark, player.rules))
    index = len(player.rolls)
    if mark == "F":
        player = replace(player, fouls=(*player.fouls, index))
    if any(is_split_at(word, place) for place, _ in enumerate(word)):
        player = replace(player, splits=(*player.splits, index))
    return Success(with_player(match, replace(player, rolls=(*player.rolls, pins))))


def report(match: Match, encoding: str) -> str:
    """The card, and under it the standings or each player's best possible score."""
    match = for_console(match, encoding)
    best = ", ".join(
        f"{p.name} {max_score(p.rolls, rules=p.rules).unwrap()}" for p in match.players
    )
    results = (f"{place}. {name} {score}" for place, name, score in match.standings.value_or(()))
    return match.scorecard() + "\n" + ("\n".join(results) or f"Best possible: {best}")


def question(player: Player) -> str:
    """The prompt for a player's next ball."""
    at = where_is(player)
    pins = "1 pin" if at.standing == 1 else f"{at.standing} pins"
    return f"{player.name}, frame {at.frame}, ball {at.ball}, {pins} standing: "


def resume_command(match: Match, rules_word: str | None = None, encoding: str = "utf-8") -> str:
    """The command that goes on from here, in any shell."""
    games = (f"{player.name}: {line_of(written(player))}".rstrip() for player in match.players)
    rules = ["--rules", quoted(rules_word, encoding)] if rules_word else []
    return " ".join(["bowling", "play", *rules, *(quoted(game, encoding) for game in games)])
