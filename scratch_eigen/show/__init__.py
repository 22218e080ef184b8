"""Things to look at. No result is computed here that the other folders do not provide.

text        names and numbers as safe, tidy text
figure      a figure: rows of captioned pictures, and perhaps a chart
chart       the chart, as SVG
figures     one figure for each command
terminal    a figure's pictures, in characters
trace       a solver's steps, in words
report      the interactive page; its HTML, CSS and script are in page/
page_*      the numbers for its parts: `page_solver`, `page_matches`, and their `page_values`
"""
