"""From an error that a student's code raised to its usual cause, in words."""

from scratch_eigen.testing.search import NoAnswer, Unwritten

NEVER_ENDS = (
    "a loop never ends on this input: check that its stopping test can come true, count its "
    "steps, and raise an error at a limit. If the code is only slow, give it longer with --timeout"
)
GAVE_UP = "it never converges: print each step on this input, and do one by hand"
HIDDEN_FUNCTION = (
    "a variable with a function's name, as in `mean = mean(rows)`, hides that function, so give "
    "the variable another name"
)
UNKNOWN = "print the values that the failing line uses, and work that line out by hand"

# Words in Python's own message say more than the kind of error does, so we look for these first.
BY_WORDS = {
    "object is not callable": f"it calls something that is not a function: {HIDDEN_FUNCTION}",
    "for -: 'list' and 'list'": "− does not work on lists: subtract them entry by entry",
    "can't multiply sequence": "* does not scale a list: multiply each entry by the number",
    "zip() argument": "two lists that must be equally long are not: print the length of each",
    "values to unpack": "the names before an = are not as many as the values after it",
    "positional argument": "a function is called with too few or too many arguments",
    "'NoneType'": "a value is None: a function has no `return`, or is one such as list.sort()",
}
BY_KIND = {
    "ZeroDivisionError": "a divisor is zero on this input: test for that before you divide",
    "TypeError": "a value is of the wrong kind: look for a list used as a number, or the reverse",
    "ImportError": "a name that it imports is missing: keep the names of the functions as given",
    "ArithmeticError": GAVE_UP,
    "AttributeError": "the name after a dot is misspelt, or what is before it is of another kind",
    "IndexError": "an index runs past the end of a list: check which length each loop runs over",
    "NameError": "a name is misspelt, or has not been imported",
    "UnboundLocalError": f"a variable is used before it has a value. Note that {HIDDEN_FUNCTION}",
    "OverflowError": "the numbers grow without limit: keep each vector at length 1",
    "RecursionError": "a function calls itself for ever",
    "SystemExit": "return an answer or raise, but do not exit",
    "EOFError": "it waits for typed input, and nobody is there to type: remove input()",
}


def raised(kind: str, message: str, place: str) -> NoAnswer:
    """The report on an error, from the three things that `worker.describe` says of it."""
    detail = f"it raised {kind}: {message}{place}" if message else f"it raised {kind}{place}"
    if kind == "NotImplementedError":
        return Unwritten(detail, "it is not written yet")
    for words, cause in BY_WORDS.items():
        if words in message:
            return NoAnswer(detail, cause)
    return NoAnswer(detail, BY_KIND.get(kind, UNKNOWN))
