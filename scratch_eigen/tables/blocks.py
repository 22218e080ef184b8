"""A matrix that is too wide for the screen is printed in blocks of columns, one under another."""

import re

from scratch_eigen.errors import InputError

# MATLAB, Octave and R put each block of numbered columns under a line like these.
BLOCK = re.compile(r"^ *(?:Columns? \d+(?: (?:through|and) \d+)?:?|(?:\[,\d+\] *)+) *$", re.M)


def join_blocks(text: str) -> str:
    """The text, with any blocks side by side again."""
    if "Column" in text or "[," in text:
        text = _join_numbered_blocks(text)
    return _join_named_blocks(text)


def _join_numbered_blocks(text: str) -> str:
    before, *blocks = BLOCK.split(text)
    lines = [[line for line in block.split("\n") if line.strip()] for block in blocks]
    if len(set(map(len, lines))) > 1:
        raise InputError("ragged: its blocks of columns differ in length; paste the whole matrix")
    return before + "\n".join(" ".join(parts) for parts in zip(*lines))


def _join_named_blocks(text: str) -> str:
    """R and pandas print each block under an indented header, and repeat the names of the rows."""
    if "\n " not in text or not re.search(r"\n[^ \n]", text):
        return text  # Blocks have both indented lines and others. This saves splitting a long file.
    header, *lines = [line.rstrip(" \\") for line in text.split("\n") if line.strip()] or [""]
    order = next((i for i, line in enumerate(lines) if line.startswith(" ")), 0)
    if order < 2 or (len(lines) + 1) % (order + 1):
        return text
    joined = [header, *lines[:order]]
    names = [line.split()[:1] for line in lines[:order]]
    for start in range(order, len(lines), order + 1):
        next_header, *block = lines[start : start + order + 1]
        if not next_header.startswith(" ") or [line.split()[:1] for line in block] != names:
            return text
        additions = [next_header, *(line.partition(" ")[2] for line in block)]
        joined = [f"{line} {more}" for line, more in zip(joined, additions)]
    return "\n".join(joined)
