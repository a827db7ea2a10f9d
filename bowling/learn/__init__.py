"""Watch a recursion or a fold at work, see where a score comes from, and check an exercise."""

from bowling.learn.exercises import Exercise, Feedback
from bowling.learn.explanations import explain
from bowling.learn.folds import trace_fold
from bowling.learn.recorder import trace
from bowling.learn.sources import source

__all__ = ["Exercise", "Feedback", "explain", "source", "trace", "trace_fold"]
