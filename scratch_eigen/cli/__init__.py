"""The command line: arguments in, text out. Each command has a file named after it.

main, arguments       run one command, and turn whatever goes wrong into one line
console, outputs      what is printed, and what is saved
pool                  other processes, for large jobs
data, textinput       the flags that say how to read pictures, and tables or matrices
options, solvers      the flags that choose a recogniser, and its eigensolver
splitflags            the flags that choose which pictures to test
models, saving        opening or training a model, and saving it
"""
