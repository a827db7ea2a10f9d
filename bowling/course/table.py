"""What each exercise is tried on. Its words, hint and solution are in its notebook.

An exercise that is not here has one of the `judges`, or is done `by_hand`.
"""

from functools import partial

import bowling.course.games as games
import bowling.course.grammars as grammars
import bowling.course.inputs as inputs
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.exercises import ComparedExercise, Typed, holds, in_any_order, listed, tried_on

# Some ways of asking and comparing that several exercises share.
on_rolls = partial(tried_on, game_in=games.the_rolls)
on_frames = partial(tried_on, games.scored_frames, game_in=games.rolls_of_frames)
any_order = partial(tried_on, ask=listed, same=in_any_order)
may_fail = partial(tried_on, any_reason=True)
ONE_THEN_ONE, TWO_THEN_ONE = "{name}({0})({1})", "{name}({0}, {1})({2})"
TEAMS = [games.NAMES[:count] for count in range(8)]

COMPARED = {
    # 1. A tour
    "kind": on_rolls(games.first_frames),
    "earns": on_rolls(games.first_frames),
    "bonus_points": on_rolls(games.whole_games),
    "can_beat": ComparedExercise(inputs.close_targets, game_in=games.the_rolls),
    # 1a. Values
    "with_ball": tried_on(lambda: map(list, inputs.short_games()), (0, 7)),
    "best_two": tried_on(lambda: (list(one) for one in games.scores() if len(one) > 1)),
    "with_game": tried_on(inputs.TABLES, ("Ann", "Cy"), (0, 150)),
    # 2. Recursion
    "misses": on_rolls(games.games_so_far),
    "frames": on_rolls(lambda: games.games_so_far(longest=9)),  # Fill balls come later.
    "mended": on_rolls(games.whole_games),
    "running": on_rolls(games.whole_games),
    # 2a. Practice in recursion
    "rack": tried_on(range(25)),
    "backwards": tried_on(inputs.balls),
    "lowest": tried_on(lambda: games.scores()[1:]),
    "hits": tried_on(inputs.balls),
    "is_improving": tried_on(inputs.mixed_and_rising),
    "number_of": tried_on(lambda: games.lists_of(range(10))),
    "longest_wait": tried_on(inputs.balls),
    "beaten": ComparedExercise(inputs.scores_and_tables),
    "merge": tried_on(inputs.sorted_scores, inputs.sorted_scores),
    "in_order": tried_on(inputs.tables),
    "rolls_of": tried_on(inputs.histories),
    "undo": tried_on(inputs.histories, range(8)),
    "corrected": ComparedExercise(inputs.corrections),
    "teams": any_order(TEAMS[:7], range(8)),
    "orders": any_order(TEAMS[:6]),
    "finishes": ComparedExercise(
        inputs.games_and_targets, ask=listed, same=in_any_order, game_in=games.the_rolls
    ),
    # 2b. Functions as values
    "best_first": tried_on(inputs.results),
    "with_extra": tried_on((0, 20, 47), (0, 150), written=ONE_THEN_ONE),
    "at_most": tried_on((100, 300), (0, 100, 290, 320), written=ONE_THEN_ONE),
    "my_map": tried_on(inputs.CHANGES, inputs.some_scores),
    "my_filter": tried_on(inputs.TESTS, inputs.some_scores),
    "my_reduce": ComparedExercise(inputs.steps_scores_and_starts),
    "my_compose": tried_on(inputs.CHANGES, inputs.CHANGES[:2], (0, 150), written=TWO_THEN_ONE),
    "series": tried_on((0, 20, 160), inputs.some_scores),
    # 3. Folds and pipelines
    "strikes": on_frames(),
    "longest_run": on_frames(),
    "left_standing": on_frames(),
    "costs": on_rolls(lambda: games.games_so_far()[:40] + games.games_so_far()[40::9]),
    # 3a. The right fold
    "map_by_fold": tried_on(inputs.CHANGES, inputs.some_scores),
    "filter_by_fold": tried_on(inputs.TESTS, inputs.some_scores),
    "until_a_miss": tried_on(inputs.balls),
    # 4. Errors as values
    "average": tried_on(lambda: map(list, games.scores())),
    "with_handicap": tried_on(inputs.lines, (0, 1, 20, 47)),
    "on_the_board": on_rolls(inputs.good_and_bad_games),
    "good_scores": tried_on(inputs.nights),
    # 4a. The whole scorer
    "my_bind": tried_on(inputs.RESULTS, inputs.STEPS),
    "pins_in_frame": tried_on(inputs.TYPED_BALLS, inputs.TYPED_BALLS),
    "my_split": ComparedExercise(inputs.finished_games_and_counts),
    "my_total": tried_on(inputs.slices),
    "my_roll": ComparedExercise(inputs.rolls_balls_and_counts, any_reason=True),
    "my_score": ComparedExercise(inputs.any_games_and_counts, any_reason=True),
    # 5. Property-based testing
    "is_in_proportion": on_rolls(inputs.SCORERS, games.whole_games, ask=holds),
    # 6. Every game there is
    "open_games": ComparedExercise(inputs.frames_and_totals),
    "games_reaching": ComparedExercise(inputs.tables_and_targets),
    "chance_to_win": ComparedExercise(inputs.pairs_of_bowlers),
    # 7. Changing the rules
    "current_frame": tried_on(lambda: games.first_frames(CURRENT_FRAME)),
    "as_strikes": tried_on(inputs.no_tap_starts),
    "no_tap": tried_on(lambda: games.first_frames(NO_TAP)),
    "candlepin": tried_on(lambda: games.first_frames(CANDLEPIN)),
    "never_waits": ComparedExercise(inputs.rules_and_rolls, ask=holds),
    # 8. Trees and mutual recursion
    "entrants": tried_on(grammars.brackets),
    "rounds": tried_on(grammars.brackets),
    "high_game": tried_on(grammars.leagues),
    "title_chances": tried_on(grammars.brackets, [inputs.BEATS]),
    "all_brackets": any_order(TEAMS[1:]),
    # 9. Laziness
    "personal_bests": ComparedExercise(inputs.seasons_that_end_in_a_best, inputs.FIRST_ITEMS),
    "pinfall": tried_on(games.scores),
    "games_until": ComparedExercise(inputs.waits, "trampoline({name}({0}, {1}))"),
    "frame_points": ComparedExercise(inputs.balls_that_settle_a_frame, inputs.FIRST_ITEMS),
    # 10. Monoids and composition
    "combine": tried_on(inputs.figures, inputs.figures),
    "is_associative": tried_on(inputs.ANY_WAYS, *[(0, 1, 4)] * 3, ask=holds),
    "pair_up": tried_on(
        *[inputs.ASSOCIATIVE] * 2, *[inputs.PAIRS] * 2, written="{name}({0}, {1})({2}, {3})"
    ),
    "in_halves": ComparedExercise(inputs.things_to_fold),
    "join_streaks": tried_on(inputs.streaks, inputs.streaks),
    # 11. Parser combinators
    "spare": may_fail(grammars.starts_of_lines),
    "either": may_fail(inputs.WORDS, inputs.WORDS, grammars.texts("X-", 3), written=TWO_THEN_ONE),
    "repeated": may_fail(
        range(4),
        [inputs.WORDS[0], Typed("pins")],
        grammars.texts("X-7", 3),
        ask=inputs.twice_over,
        written=TWO_THEN_ONE,
    ),
    "round_trips": ComparedExercise(inputs.writers_and_readers, ask=holds, game_in=games.the_rolls),
    "whole_game": may_fail(grammars.good_and_bad_lines),
    # 12. From testing to proof
    "first_counterexample": tried_on(inputs.CLAIMS, inputs.TOYS),
    # 13. An interpreter
    "tokens": tried_on(grammars.spaced_texts),
    "read_tree": may_fail(grammars.good_and_bad_words),
    "program": may_fail(grammars.good_and_bad_programs),
    "look_up": may_fail(("pins", "bonus", "pinz"), ({}, inputs.ENVIRONMENT)),
    "calculate": may_fail(grammars.arithmetic, [inputs.ENVIRONMENT]),
    "evaluate": may_fail(grammars.whole_language, [inputs.ENVIRONMENT]),
    "house_rules": may_fail(grammars.house_rules, [inputs.GAME], written=inputs.SCORE_BY_THE_RULES),
}
