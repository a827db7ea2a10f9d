"""A pickle names the module of its class. Those of the first release name this one."""

from bowling.play.game import BowlingGame

__all__ = ["BowlingGame"]
