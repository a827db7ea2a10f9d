"""Stateful testing: `machine` chooses the calls, and `subject` makes them on one game."""
