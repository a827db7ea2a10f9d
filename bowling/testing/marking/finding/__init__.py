"""Which of a submission's functions and classes is its scorer, and how it wants to be called.

guesses      the calls that may give a score. Most will not
trials       which of them do, and with which input format, on the games of `trial_games`
choosing     which of those is the scorer
doubts       reasons to think that we have called it wrongly
not_found    what to say when there is no scorer to mark
"""
