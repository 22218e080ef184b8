"""From text, as people save and paste it, to numbers.

cells      text into rows of cells
numbers    cells into floats
table      which rows and columns hold the numbers
matrix     the same, after undoing the notation of Python, numpy or MATLAB
pairs      a list file of paths and labels
"""
