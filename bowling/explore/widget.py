"""A lane to click on. Each button holds the history that it leads to, so undo is a slice."""

from typing import Any

from returns.pipeline import is_successful

from bowling.core.questions import max_score
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors.extras import require
from bowling.errors.quoting import printable
from bowling.explore.bowler import Bowler
from bowling.explore.odds import Bowlers, match_odds
from bowling.play.match import Match, where_is, who_is_up
from bowling.show.ipython import html_of
from bowling.show.markup import table, tag, text

# A new button may appear under the mouse in the middle of a double click. So it waits a moment.
SLOW_START = """<style>
@keyframes bowling-wait {from, to {pointer-events: none; opacity: 0.6}}
.bowling-button {animation: bowling-wait 0.35s}
</style>"""


def lane(*names: str, bowlers: Bowlers | None = None, rules: Rules = TEN_PIN) -> Any:
    """A widget that keeps score for these players. By default all bowl like a casual bowler."""
    require("ipywidgets", extra="notebooks")
    import ipywidgets as widgets

    casual = Bowler.from_rates(strike=0.2, spare=0.3, rules=rules)
    if not is_successful(casual):
        return widgets.HTML(html_of(casual.failure()))
    models = casual.unwrap() if bowlers is None or bowlers == {} else bowlers
    start = Match.start(*names or ["You"], rules=rules)
    if not is_successful(ready := start.bind(lambda match: match_odds(match, models))):
        return widgets.HTML(html_of(ready.failure()))
    size, style = widgets.Layout(width="auto", min_width="44px"), widgets.ButtonStyle()
    board, buttons = widgets.HTML(), widgets.HBox(layout={"flex_flow": "row wrap"})

    def show(matches: tuple[Match, ...]) -> None:
        """Each position gets new buttons, so the second half of a double click does nothing."""
        match, old = matches[-1], buttons.children
        balls = (
            button(str(pins), (*matches, match.roll(pins).unwrap()))
            for pins in where_is(who_is_up(match)).legal
        )
        buttons.children = [button("Undo", matches[:-1]), *balls]
        board.value = SLOW_START + board_html(match, models)
        for one in old:
            one.close()

    def button(label: str, leads_to: tuple[Match, ...]) -> Any:
        made = widgets.Button(description=label, disabled=not leads_to, layout=size, style=style)
        made.on_click(lambda _: show(leads_to) if leads_to and made in buttons.children else None)
        return made.add_class("bowling-button")

    show((start.unwrap(),))
    return widgets.VBox([buttons, board])


def board_html(match: Match, bowlers: Bowlers) -> str:
    """Who is up or who has won, the card, and while the match is open each player's prospects."""
    up = match.current_player.map(lambda p: f"{printable(p.name)}, frame {where_is(p).frame}")
    heading = tag("p", tag("strong", text(up.value_or(None) or outcome(match))))
    return heading + match._repr_html_() + up.map(lambda _: prospects(match, bowlers)).value_or("")


def outcome(match: Match) -> str:
    standings = match.standings.unwrap()
    names, best = [printable(one.name) for one in standings if one.place == 1], standings[0].score
    if len(standings) == 1:
        return f"The game is over. {names[0]} scored {best}."
    if len(names) == 1:
        return f"The match is over. {names[0]} wins with {best}."
    return f"The match is over. It is a tie between {' and '.join(names)}, with {best}."


def prospects(match: Match, bowlers: Bowlers) -> str:
    """One who bowls alone has nobody to beat."""
    rows = [
        [printable(one.name), max_score(one.rolls, rules=one.rules).unwrap()]
        for one in match.players
    ]
    if len(rows) == 1:
        return table(["Player", "Best possible"], rows)
    odds = match_odds(match, bowlers).unwrap()
    is_settled = sum(one.win + one.tie > 0 for one in odds) == 1
    chances = ([percent(one.win, is_settled), percent(one.tie, is_settled)] for one in odds)
    return table(
        ["Player", "Best possible", "Chance to win", "To tie"],
        ([*row, *shown] for row, shown in zip(rows, chances, strict=True)),
    )


def percent(chance: float, is_settled: bool) -> str:
    """While the match is open, rounding must not make a small chance look like none."""
    if is_settled or chance == 0:
        return f"{chance:.0%}"
    rounded = f"{chance:.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(rounded, rounded)
