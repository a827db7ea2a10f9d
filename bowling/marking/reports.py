"""What `check_scorer` gives back, and how it reads."""

from dataclasses import dataclass, field

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.errors import BowlingError
from bowling.marking.diagnosis import place_in_words
from bowling.notation.writer import Written
from bowling.show.card import as_html, as_text
from bowling.show.layout import CardRow, lay_out
from bowling.show.markup import Report, pre, tag, text
from bowling.testing.answers import Answer, NoScore
from bowling.testing.mistakes import Mistake
from bowling.watching.ownership import Place


@dataclass(frozen=True, repr=False, kw_only=True)
class Marked(Report):
    """What every verdict has. `skills` has each skill with its credit, from 0 to 100."""

    mark: int = 100
    skills: tuple[tuple[str, int], ...] = ()
    called_as: str = ""
    note: str | None = field(default=None, compare=False)
    objections: tuple[tuple[str, str], ...] = ()  # For each word of style: why not, or "".
    rests_on_a_guess: bool = False  # We may have called the wrong code, or in the wrong notation.

    @property
    def style(self) -> dict[str, bool]:
        """For each word that was asked for, whether the scorer is so."""
        return {word: not objection for word, objection in self.objections}


@dataclass(frozen=True, repr=False)
class Checked(Marked):
    """How many games of each kind a scorer got right. `left_out` says why any were not tried."""

    covering: int
    random: int
    bad: int
    left_out: str = ""

    @property
    def verdict(self) -> str:
        refused = f"refused {self.bad:,} bad games" if self.bad else "validation was not checked"
        right = f"Right on {self.covering:,} covering and {self.random:,} random games; {refused}."
        style = f"Its style is {', '.join(self.style)}." if self.style else ""
        return " ".join(filter(None, [right, style, self.left_out]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.verdict, self.note]))

    def _repr_html_(self) -> str:
        return tag("p", text(self))


@dataclass(frozen=True, repr=False)
class Counterexample(Marked):
    """The smallest game found that a scorer gets wrong.

    `expected` is a score, or the error for which the game must be refused. `mistake`, `frame` and
    `when` are None where they cannot be told. `test` is a pytest test that was seen to fail, or "".
    Where only its style is wrong, the game is one that it gets right.
    """

    rolls: Rolls
    expected: int | BowlingError
    actual: Answer
    mistake: Mistake | None
    frame: int | None
    test: str = field(repr=False)
    when: str | None = None
    also: str | None = None  # A fault of state that it has as well.
    rules: Rules = TEN_PIN
    place: Place | None = field(default=None, compare=False)  # The line to look at, and its file.
    about_the_line: str | None = field(default=None, compare=False)
    needs_other_calls: bool = False  # Asked once and by itself, the game may well be right.

    @property
    def line(self) -> int | None:
        """The line where the scorer stopped, or the first that few but wrong games run."""
        return self.place.line if self.place else None

    @property
    def verdict(self) -> str:
        """What was wanted and what happened."""
        if self._is_only_style:
            words = " or ".join(word for word, is_so in self.style.items() if not is_so)
            return f"Its scores are right, but its style is not {words}."
        did = self.actual if isinstance(self.actual, NoScore) else f"gave {self.actual}"
        wanted = f"scores {self.expected}" if isinstance(self.expected, int) else "must be refused"
        sentence = f"This game {wanted}, but the scorer {did}."
        return f"{self.when} {sentence}" if self.needs_other_calls else sentence

    @property
    def _is_only_style(self) -> bool:
        return self.actual == self.expected

    def _row(self) -> CardRow:
        """The findings say why a bad game is bad, so the card needs no warning."""
        return lay_out(Written(self.rolls, self.rules))._replace(warning="")

    def _findings(self) -> list[str]:
        is_legal, place = isinstance(self.expected, int), getattr(self.actual, "place", None)
        credits = ", ".join(f"{name} {credit}" for name, credit in self.skills)
        lines = [
            None if is_legal else str(self.expected),
            place and stopped_at(place),
            f"It goes wrong in frame {self.frame}." if self.frame and is_legal else None,
            None if self.needs_other_calls else self.when,
            *(self.about_the_line or "").split("\n"),
            self.mistake and f"Mistake: {self.mistake.name}.",
            self.mistake and f"Hint: {self.mistake.hint}",
            self.also,
            *(
                line
                for word, why in self.objections
                if why
                for line in f"Not {word}: {why}".split("\n")
            ),
            self.note,
            credits and f"Mark: {self.mark} ({credits}).",
            "A test to paste:" if self.test else None,
        ]
        return [line for line in lines if line]

    def __str__(self) -> str:
        card = [] if self._is_only_style else [as_text([self._row()])]
        lines = [self.verdict, *card, *self._findings(), "", self.test]
        return "\n".join(lines).rstrip()

    def _repr_html_(self) -> str:
        findings = tag("p", "<br>".join(map(text, self._findings())))
        test = pre(self.test) if self.test else ""
        card = "" if self._is_only_style else as_html([self._row()])
        return tag("p", text(self.verdict)) + card + findings + test


def stopped_at(place: Place) -> str:
    where, code = place_in_words(place)
    return f"It stopped in {where}, line {place.line}" + (f": {code}" if code else ".")
