"""What `python -m scratch_eigen` and the `scratch-eigen` command run."""

import gc
import sys


def start() -> int:
    """Run the command line, in a process that is ours alone."""
    # Python looks for unreachable cycles of objects after every 700 new ones, and again as it
    # exits. We make hardly any cycles, and those searches are a tenth of a small job's time.
    gc.set_threshold(100_000)
    from scratch_eigen.cli.main import main

    try:
        return main()
    finally:
        gc.freeze()  # this leaves every object out of the last search


if __name__ == "__main__":
    sys.exit(start())
