"""Everything that draws.

layout   a score card as plain data
card     that card as text, HTML and SVG
records  records as a table
markup   small pieces of HTML, with other people's text kept as text
ipython  how a notebook shows a `Result`
"""
