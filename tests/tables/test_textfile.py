import gzip
import os

import pytest

import scratch_eigen as se
from scratch_eigen.tables.textfile import read_text


@pytest.mark.parametrize(
    ("data", "name"),
    [(gzip.compress(b"1,2"), "gzip"), (b"\x93NUMPY\x01\0", "npy"), (b"MATLAB 5.0 MAT\0", "MATLAB")],
)
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_binary_data_in_a_pipe_is_named(data, name, encoding):
    reader, writer = os.pipe()
    os.write(writer, data)
    os.close(writer)
    with pytest.raises(se.InputError, match=f"{name}.*CSV"):
        read_text(reader, encoding)
    os.close(reader)
