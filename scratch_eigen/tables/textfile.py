"""The text of a file. A file that is not text is named for what it is, by its first bytes."""

import os

from scratch_eigen import files
from scratch_eigen.errors import InputError

START = 2048  # bytes: enough to hold the names of the first members of a zip
SAVE_AS_CSV = "open it in your spreadsheet program, and save it as CSV"
FROM_NUMPY = 'write a CSV with numpy.savetxt("a.csv", a, delimiter=",")'
FROM_MATLAB = 'load it in MATLAB or Octave, and write a CSV with csvwrite("a.csv", A)'
FROM_PANDAS = 'load it in pandas, and write a CSV with to_csv("a.csv")'

# The bytes that each kind of file starts with, what it is, and the way to get text from it.
SIGNATURES = [
    (b"\x93NUMPY", "a numpy .npy file", FROM_NUMPY),
    (b"MATLAB 5.0 MAT", "a MATLAB .mat file", FROM_MATLAB),
    (b"MATLAB 7.3 MAT", "a MATLAB .mat file", FROM_MATLAB),
    (b"Octave-1-", "a binary Octave .mat file", FROM_MATLAB),
    (b"\x89HDF", "an HDF5 file", "write a CSV from the program that made it"),
    (b"\x1f\x8b", "a gzip (.gz) file", "unpack it with gunzip, and give the CSV inside"),
    (b"\xfd7zXZ", "an .xz file", "unpack it with unxz, and give the CSV inside"),
    (b"BZh91AY", "a .bz2 file", "unpack it with bunzip2, and give the CSV inside"),
    (b"\xd0\xcf\x11\xe0", "an Excel .xls file", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", FROM_PANDAS),
    (b"\x80\x04\x95", "a Python pickle", "write a CSV from the program that made it"),
    (b"\x80\x05\x95", "a Python pickle", "write a CSV from the program that made it"),
]
# Several formats are zips. The names of the first members, which are not packed, tell them apart.
ZIP = b"PK\x03\x04"
ZIP_MEMBERS = [
    (b"[Content_Types].xml", "an Excel .xlsx file", SAVE_AS_CSV),
    (b"xl/", "an Excel .xlsx file", SAVE_AS_CSV),
    (b"docProps/", "an Excel .xlsx file", SAVE_AS_CSV),
    (b"opendocument", "an .ods spreadsheet", SAVE_AS_CSV),
    (b".npy", "a numpy .npz file", FROM_NUMPY),
    (b"", "a zip file", "unpack it, and give the CSV inside"),
]


def read_text(path: str | int, encoding: str) -> str:
    """The text of a file, or of an open file descriptor."""
    if isinstance(path, str) and os.path.isfile(path):
        _refuse_binary(files.head(path, START))
        return files.read_text(path, encoding)
    # A pipe cannot be read twice, so we look at its first bytes afterwards.
    try:
        text = files.read_text(path, encoding)
    except InputError as error:
        if isinstance(error.__context__, UnicodeDecodeError):
            _refuse_binary(error.__context__.object[:START])
        raise
    _refuse_binary(text[:START].encode(encoding, "replace"))
    return text


def _refuse_binary(start: bytes) -> None:
    kinds = [kind for kind in SIGNATURES if start.startswith(kind[0])]
    if start.startswith(ZIP):
        kinds = [kind for kind in ZIP_MEMBERS if kind[0] in start]
    if kinds:
        _, name, way_out = kinds[0]
        raise InputError(f"this is {name}, not text; {way_out}")


def tidied(text: str) -> str:
    r"""The text with every line ending in \n, whichever system wrote it."""
    if "\0" in text:
        raise InputError("not text, or UTF-16; save it as UTF-8 CSV, or give --encoding utf-16")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
