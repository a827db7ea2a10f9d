"""The score card: one layout, drawn as text, HTML or SVG."""

from abc import ABC, abstractmethod

from bowling.show.html_card import as_html
from bowling.show.layout import Card
from bowling.show.svg_card import as_svg
from bowling.show.text_card import as_text


class HasCard(ABC):
    """A game, a player or a match: whatever can lay itself out can be drawn in every way."""

    @abstractmethod
    def _card(self) -> Card: ...

    def scorecard(self) -> str:
        """The score card as text."""
        return as_text(self._card())

    def scorecard_svg(self) -> str:
        """The score card as an SVG document."""
        return as_svg(self._card())

    def _repr_html_(self) -> str:
        return as_html(self._card())
