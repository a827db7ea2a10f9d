"""What a check says of an answer."""

from dataclasses import dataclass, field
from typing import Literal

from bowling.core.rules import Rolls
from bowling.notation.writer import Written
from bowling.show.card import as_html, as_text
from bowling.show.layout import lay_out
from bowling.show.markup import Report, pre, tag

# A sign as well as a colour, for those who cannot tell colours apart.
LOOKS = {
    "right": ("✔", "46,160,67"),
    "not yet": ("✘", "219,109,40"),
    "not attempted": ("○", "128,128,128"),
}


@dataclass(frozen=True, repr=False)
class Feedback(Report):
    """`game` is the failing example, where that is a game. It is drawn under the message."""

    status: Literal["right", "not yet", "not attempted"]
    message: str
    game: Rolls = field(default=(), kw_only=True)

    def __bool__(self) -> bool:
        """So `assert check(answer)` passes only for a right answer."""
        return self.status == "right"

    def __str__(self) -> str:
        card = "\n" + as_text([lay_out(Written(self.game))]) if self.game else ""
        return f"{self.status.capitalize()}. {self.message}{card}"

    def _repr_html_(self) -> str:
        sign, colour = LOOKS[self.status]
        heading = tag("strong", f"{sign} {self.status.capitalize()}")
        card = as_html([lay_out(Written(self.game))]) if self.game else ""
        style = f"border-left:6px solid rgb({colour});background-color:rgba({colour},0.12)"
        return tag("div", heading + pre(self.message) + card, f"{style};padding:6px 12px")


NOT_ATTEMPTED = Feedback("not attempted", "When you are ready, replace the ... and run this again.")


def not_yet(*lines: str, game: Rolls = ()) -> Feedback:
    return Feedback("not yet", "\n".join(filter(None, lines)), game=game)
