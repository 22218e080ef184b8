"""The flag `--solver`, which every command that finds eigenvectors shares."""

from argparse import ArgumentParser

from scratch_eigen.linalg.eigen import SOLVERS


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--solver", choices=("auto", *SOLVERS), help="the eigensolver (default: auto)"
    )
