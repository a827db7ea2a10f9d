"""Which exercise belongs to which notebook. A lesson's file is imported when it is first needed."""

from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from bowling.errors.extras import require
from bowling.errors.quoting import brief, printable
from bowling.learn.feedback import Feedback, not_yet
from bowling.watching.call_graph import home_of

LESSONS = {
    "tour": ("kind", "earns", "bonus_points", "can_beat"),
    "recursion": ("misses", "frames", "mended", "running"),
    "folds": ("strikes", "longest_run", "left_standing", "costs"),
    "errors": ("average", "with_handicap", "on_the_board", "good_scores"),
    "properties": ("spares", "is_in_proportion", "more_pins_fewer_points", "my_tests"),
    "every_game": ("open_games", "games_reaching", "chance_to_win"),
    "changing_the_rules": ("current_frame", "as_strikes", "no_tap", "candlepin", "never_waits"),
    "trees": ("entrants", "rounds", "high_game", "title_chances", "all_brackets"),
    "laziness": ("personal_bests", "pinfall", "games_until", "frame_points"),
    "monoids": ("combine", "is_associative", "pair_up", "in_halves", "join_streaks"),
    "parsers": ("spare", "either", "repeated", "round_trips", "whole_game"),
    "proof": ("last_frames", "machine_for", "first_counterexample", "slack"),
}
LESSON_OF = {name: lesson for lesson, names in LESSONS.items() for name in names}


def check(answer: Callable[..., Any]) -> Feedback:
    """Judge an answer to one of the course's exercises, which is found by the answer's name.

    >>> def misses(rolls):
    ...     return rolls.count(0)
    >>> check(misses)
    Not yet. The values are right. Now do it by recursion: a base case, and a call on ...
    """
    if not callable(answer):
        return not_yet(f"{brief(answer)} is not a function. Give check the name alone, with no ().")
    names = (name for name in LESSON_OF if home_of(answer).get(name) is answer)  # For a lambda.
    name = next(names, str(getattr(answer, "__name__", "that")))
    if name not in LESSON_OF:
        guesses = [f"Did you mean {one}?" for one in get_close_matches(name, LESSON_OF, n=1)]
        advice = "Keep the name that the function had."
        return not_yet(f"No exercise is called {printable(name)}. {advice}", *guesses)
    return check_as(name, answer)


def check_as(name: str, answer: Callable[..., Any]) -> Feedback:
    if LESSON_OF[name] in ("properties", "proof"):
        require("hypothesis", extra="testing")
    lesson = import_module(f"bowling.course.lessons.{LESSON_OF[name]}")
    feedback: Feedback = getattr(lesson, name).check(answer)
    return feedback
