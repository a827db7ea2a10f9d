"""A pickle names the module of its class. Those of the first release name this one."""

from bowling.play.match import Match, Player, Standing

__all__ = ["Match", "Player", "Standing"]
