"""Everything that draws.

layout    a score card as plain data, drawn by `text_card`, `html_card` and `svg_card`
card      the methods that a game, a player and a match get from their layout
records   records as a table, in text and in HTML
markup    small pieces of HTML, with other people's text kept as text
columns   text that fills terminal columns
ipython   how a notebook shows a `Result`
"""
