"""The shape of a ten-pin sheet. Columns for frames or balls, and turn logs, fit no other game."""

from bowling.core.position import position_after
from bowling.core.rules import TEN_PIN

PINS, FRAMES, LONGEST_GAME = TEN_PIN.pins, TEN_PIN.frames, TEN_PIN.most_balls
START = position_after(())
