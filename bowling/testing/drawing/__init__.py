"""Hypothesis strategies.

strategies   the public ones
bowler       how one game is drawn, so that it shrinks well and is seldom a repeat
constraints  which balls can still lead to the game that was asked for
by_type      what `st.from_type` gives
"""
