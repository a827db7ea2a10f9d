"""What `check_scorer` gives back, and how it reads."""

from dataclasses import dataclass, field

from bowling.core.kinds import Rolls
from bowling.errors import BowlingError
from bowling.notation.writer import Written
from bowling.show.html_card import as_html
from bowling.show.layout import Row, lay_out
from bowling.show.markup import Report, pre, tag, text
from bowling.show.text_card import as_text
from bowling.testing.calling.adapters import Answer, NoScore
from bowling.testing.mistakes.catalogue import Mistake


@dataclass(frozen=True, repr=False)
class Checked(Report):
    """How many games of each kind a scorer got right."""

    covering: int
    random: int
    bad: int

    def __str__(self) -> str:
        refused = f"refused {self.bad:,} bad games" if self.bad else "validation was not checked"
        return f"Right on {self.covering:,} covering and {self.random:,} random games; {refused}."

    def _repr_html_(self) -> str:
        return tag("p", text(self))


@dataclass(frozen=True, repr=False)
class Counterexample(Report):
    """The smallest game found that a scorer gets wrong.

    `expected` is a score, or the error for which the game must be refused. `mistake` and `frame`
    are None where they cannot be told. `test` is a pytest test that fails until this is mended.
    """

    rolls: Rolls
    expected: int | BowlingError
    actual: Answer
    mistake: Mistake | None
    frame: int | None
    test: str = field(repr=False)

    @property
    def verdict(self) -> str:
        """What was wanted and what happened, in one sentence."""
        did = self.actual if isinstance(self.actual, NoScore) else f"gave {self.actual}"
        wanted = f"scores {self.expected}" if isinstance(self.expected, int) else "must be refused"
        return f"This game {wanted}, but the scorer {did}."

    def _row(self) -> Row:
        """The findings say why a bad game is bad, so the card needs no warning."""
        return lay_out(Written(self.rolls))._replace(warning="")

    def _findings(self) -> list[str]:
        where = f"It first goes wrong in frame {self.frame}." if self.frame else ""
        lines = [where if isinstance(self.expected, int) else str(self.expected)]
        if self.mistake:
            lines += [f"Mistake: {self.mistake.name}.", f"Hint: {self.mistake.hint}"]
        else:
            lines += ["The mistake is not one that I know."]
        return [*filter(None, lines), "A test to paste:"]

    def __str__(self) -> str:
        card = as_text([self._row()])
        return "\n".join([self.verdict, card, *self._findings(), "", self.test])

    def _repr_html_(self) -> str:
        card, findings = as_html([self._row()]), map(text, self._findings())
        return (
            tag("p", text(self.verdict)) + card + tag("p", "<br>".join(findings)) + pre(self.test)
        )
