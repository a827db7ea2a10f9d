"""What each exercise is tried on. Its words, hint and solution are in its notebook.

An exercise that is not here has one of the `judges`.
"""

from itertools import product

import bowling.course.grammars as grammars
import bowling.course.inputs as inputs
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.comparing import ComparedExercise, Typed, each, holds, in_any_order, listed
from bowling.course.games import (
    NAMES,
    first_frames,
    games_so_far,
    lists_of,
    rolls_of_frames,
    scored_frames,
    scores,
    shortest_first,
    starts,
    the_rolls,
    whole_games,
)

COMPARED = {
    # 1. A tour
    "kind": ComparedExercise(each(first_frames), game_in=the_rolls),
    "earns": ComparedExercise(each(first_frames), game_in=the_rolls),
    "bonus_points": ComparedExercise(each(whole_games), game_in=the_rolls),
    "can_beat": ComparedExercise(inputs.close_targets, game_in=the_rolls),
    # 2. Recursion
    "misses": ComparedExercise(each(games_so_far), game_in=the_rolls),
    # These games are too short for fill balls, which come later.
    "frames": ComparedExercise(each(lambda: games_so_far(longest=9)), game_in=the_rolls),
    "mended": ComparedExercise(each(whole_games), game_in=the_rolls),
    "running": ComparedExercise(each(whole_games), game_in=the_rolls),
    # 2a. Practice in recursion
    "rack": ComparedExercise(each(lambda: range(25))),
    "backwards": ComparedExercise(each(inputs.balls)),
    "lowest": ComparedExercise(each(lambda: scores()[1:])),
    "hits": ComparedExercise(each(inputs.balls)),
    "is_improving": ComparedExercise(
        each(lambda: [*scores(), *(tuple(sorted(one)) for one in scores())])
    ),
    "number_of": ComparedExercise(each(lambda: lists_of(range(10)))),
    "longest_wait": ComparedExercise(each(inputs.balls)),
    "beaten": ComparedExercise(inputs.scores_and_tables),
    "merge": ComparedExercise(
        lambda: product([tuple(sorted(one)) for one in scores()[:5] + scores()[5::15]], repeat=2)
    ),
    "in_order": ComparedExercise(each(inputs.tables)),
    "rolls_of": ComparedExercise(each(lambda: map(inputs.history_of, inputs.short_games()))),
    "undo": ComparedExercise(
        lambda: product(map(inputs.history_of, inputs.short_games()), range(8))
    ),
    "corrected": ComparedExercise(
        lambda: (
            (inputs.history_of(one), back, 3)
            for one in inputs.short_games()
            for back in range(len(one))
        )
    ),
    "teams": ComparedExercise(
        lambda: ((NAMES[:count], size) for count in range(7) for size in range(count + 2)),
        ask=listed,
        same=in_any_order,
    ),
    "orders": ComparedExercise(
        each(lambda: (NAMES[:count] for count in range(6))), ask=listed, same=in_any_order
    ),
    "finishes": ComparedExercise(
        inputs.games_and_targets, ask=listed, same=in_any_order, game_in=the_rolls
    ),
    # 2b. Functions as values
    "best_first": ComparedExercise(
        each(
            lambda: (
                tuple(zip(NAMES, one, strict=False)) for one in scores() if len({*one}) == len(one)
            )
        )
    ),
    "with_extra": ComparedExercise(
        lambda: product((0, 20, 47), (0, 150)), written="{name}({0})({1})"
    ),
    "at_most": ComparedExercise(
        lambda: product((100, 300), (0, 100, 290, 320)), written="{name}({0})({1})"
    ),
    "my_map": ComparedExercise(
        lambda: ((change, one) for one in inputs.some_scores() for change in inputs.CHANGES)
    ),
    "my_filter": ComparedExercise(
        lambda: ((test, one) for one in inputs.some_scores() for test in inputs.TESTS)
    ),
    "my_reduce": ComparedExercise(inputs.steps_scores_and_starts),
    "my_compose": ComparedExercise(
        lambda: product(inputs.CHANGES, inputs.CHANGES[:2], (0, 150)),
        written="{name}({0}, {1})({2})",
    ),
    "series": ComparedExercise(
        lambda: ((extra, one) for one in inputs.some_scores() for extra in (0, 20, 160))
    ),
    # 3. Folds and pipelines
    "strikes": ComparedExercise(each(scored_frames), game_in=rolls_of_frames),
    "longest_run": ComparedExercise(each(scored_frames), game_in=rolls_of_frames),
    "left_standing": ComparedExercise(each(scored_frames), game_in=rolls_of_frames),
    "costs": ComparedExercise(
        each(lambda: games_so_far()[:40] + games_so_far()[40::9]), game_in=the_rolls
    ),
    # 4. Errors as values
    "average": ComparedExercise(each(lambda: map(list, scores()))),
    "with_handicap": ComparedExercise(
        lambda: ((line, handicap) for handicap in (0, 1, 20, 47) for line in inputs.lines())
    ),
    "on_the_board": ComparedExercise(each(inputs.good_and_bad_games), game_in=the_rolls),
    "good_scores": ComparedExercise(each(inputs.nights)),
    # 5 and 12. Property-based testing, and proof
    "is_in_proportion": ComparedExercise(inputs.scorers_and_games, ask=holds, game_in=the_rolls),
    "first_counterexample": ComparedExercise(inputs.claims_and_rules),
    # 6. Every game there is
    "open_games": ComparedExercise(inputs.frames_and_totals),
    "games_reaching": ComparedExercise(inputs.tables_and_targets),
    "chance_to_win": ComparedExercise(inputs.pairs_of_bowlers),
    # 7. Changing the rules
    "current_frame": ComparedExercise(each(lambda: first_frames(CURRENT_FRAME))),
    "as_strikes": ComparedExercise(
        each(
            lambda: shortest_first(
                [*starts(2, NO_TAP), *starts(3, NO_TAP), *games_so_far(NO_TAP, 9)]
            )
        )
    ),
    "no_tap": ComparedExercise(each(lambda: first_frames(NO_TAP))),
    "candlepin": ComparedExercise(each(lambda: first_frames(CANDLEPIN))),
    "never_waits": ComparedExercise(inputs.rules_and_rolls, ask=holds),
    # 8. Trees and mutual recursion
    "entrants": ComparedExercise(each(grammars.brackets)),
    "rounds": ComparedExercise(each(grammars.brackets)),
    "high_game": ComparedExercise(each(grammars.leagues)),
    "title_chances": ComparedExercise(
        lambda: ((bracket, inputs.BEATS) for bracket in grammars.brackets())
    ),
    "all_brackets": ComparedExercise(
        each(lambda: (NAMES[:count] for count in range(1, 8))), ask=listed, same=in_any_order
    ),
    # 9. Laziness
    "personal_bests": ComparedExercise(
        inputs.seasons_that_end_in_a_best, written=inputs.FIRST_ITEMS
    ),
    "pinfall": ComparedExercise(each(scores)),
    "games_until": ComparedExercise(inputs.waits, written="trampoline({name}({0}, {1}))"),
    "frame_points": ComparedExercise(inputs.balls_that_settle_a_frame, written=inputs.FIRST_ITEMS),
    # 10. Monoids and composition
    "combine": ComparedExercise(inputs.pairs_of_figures),
    "is_associative": ComparedExercise(inputs.ways_and_threes, ask=holds),
    "pair_up": ComparedExercise(inputs.ways_and_pairs, written="{name}({0}, {1})({2}, {3})"),
    "in_halves": ComparedExercise(inputs.things_to_fold),
    "join_streaks": ComparedExercise(
        lambda: product(
            [Typed(f"streak_of({marks!r})") for marks in inputs.every_marks()], repeat=2
        )
    ),
    # 11. Parser combinators
    "spare": ComparedExercise(each(grammars.starts_of_lines), any_reason=True),
    "either": ComparedExercise(
        lambda: (
            (*two, text)
            for text in grammars.texts("X-", 3)
            for two in product(inputs.WORDS, repeat=2)
        ),
        written="{name}({0}, {1})({2})",
        any_reason=True,
    ),
    "repeated": ComparedExercise(
        lambda: product(range(4), [inputs.WORDS[0], Typed("pins")], grammars.texts("X-7", 3)),
        ask=inputs.twice_over,
        written="{name}({0}, {1})({2})",
        any_reason=True,
    ),
    "round_trips": ComparedExercise(inputs.writers_and_readers, ask=holds, game_in=the_rolls),
    "whole_game": ComparedExercise(each(grammars.good_and_bad_lines), any_reason=True),
    # 13. An interpreter
    "tokens": ComparedExercise(each(grammars.spaced_texts)),
    "read_tree": ComparedExercise(each(grammars.good_and_bad_words), any_reason=True),
    "program": ComparedExercise(each(grammars.good_and_bad_programs), any_reason=True),
    "look_up": ComparedExercise(inputs.names_and_environments, any_reason=True),
    "calculate": ComparedExercise(
        lambda: ((tree, inputs.ENVIRONMENT) for tree in grammars.arithmetic()), any_reason=True
    ),
    "evaluate": ComparedExercise(
        lambda: ((tree, inputs.ENVIRONMENT) for tree in grammars.whole_language()),
        any_reason=True,
    ),
    "house_rules": ComparedExercise(
        lambda: product(inputs.HOUSE_RULES, [inputs.GAME]),
        written="{name}({0}).map(lambda rules: score({1}, rules=rules).value_or(None))",
        any_reason=True,
    ),
}
