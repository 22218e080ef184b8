"""Things to look at. Nothing here trains a recogniser: `faces/` provides those results.

text          names and numbers as safe, tidy text
shapes        text, dots, lines and boxes, as SVG
chart         a line or scatter chart
figure        a figure: rows of captioned pictures, and perhaps a chart
figures       one figure for each command; `convergence` and `locations` are two of them
diagram       panels of arrows, points and matrices, for the guide
terminal      a figure's pictures, in characters
trace         a solver's steps, in words
page/         the interactive page
"""
