"""From text, as people save and paste it, to numbers.

Shared by tables and matrices:

reading     what a user can tell us where a file is ambiguous
textfile    a file's text, or what the file is if it is not text
numbers     one cell into a float; the decimal mark
cells       text into rows of cells
delimiter   which character separates the cells

Tables:

table       the recipe, from text to a Table
layout      the title, the header and the rows of data
header      whether a first row of numbers is a header
thousands   numbers such as 1,200 that were cut in two at the comma
columns     the rows turned into columns; cells that are missing or unreadable
labels      which columns name the rows, and do not measure them
doubts      columns of whole numbers that may be identifiers or classes
identifiers the signs that tell an identifier from a measurement
totals      rows that are the sum or the mean of the others
matching    whether such a row matches, and whether chance explains that

Matrices:

matrix      the recipe, from text to a matrix
brackets    the notation of Python, numpy, MATLAB, Julia and Mathematica
printed     a grid of numbers, as saved in a file or printed by R and MATLAB
blocks      a wide matrix that was printed in blocks of columns
market      the Matrix Market format
symmetry    whether a matrix is symmetric to the digits that it was written with
"""
