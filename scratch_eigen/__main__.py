import sys

from scratch_eigen.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
