"""What `eig` and `pca` share: the text that they read, and the flags that say how to read it."""

import sys
from argparse import Namespace

from scratch_eigen import files
from scratch_eigen.tables.table import Reading


def _reading(args: Namespace) -> Reading:
    return Reading(args.encoding, args.decimal, args.header, args.label or ())


def _text(path: str, encoding: str) -> str:
    return files.read_text(sys.stdin.fileno() if path == "-" else path, encoding)
