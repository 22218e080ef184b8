"""Property-based testing for eigensolvers and PCA: ours, or your own.

What to try
    strategies        matrices and tables for the hypothesis library, which only this file needs
    examples          the fixed matrices that `check` and the lab use: traps, scales, large orders
What must hold
    properties        identities for a solver that finds all the pairs
    top_properties    for one that finds the top k
    pca_properties    for a PCA
    answers           reading an answer, and judging an error
Finding the mistake
    search            look for a failing input, and shrink it
    mistakes          what a wrong answer suggests
    traps             what a matrix on which it goes wrong suggests
    causes            what an error suggests
    examiner          put fair questions to a solver, and explain its wrong answers
    check             all of that together, on one solver
    planted           solvers with planted bugs, to test the tests
    written           inputs and answers as text
Running somebody's code
    callers           a solver in this process, or in a file
    child, worker     the two ends of a process that can be stopped
"""

from importlib import import_module
from typing import TYPE_CHECKING

# A name's module is loaded when the name is first used, so that only strategies need hypothesis.
_HOMES = {
    "check": "Finding check_solver",
    "pca_properties": "PCA_PROPERTIES",
    "properties": "PROPERTIES",
    "search": "Violation",
    "strategies": "data_tables orthogonal_matrices planted_matrices spectra symmetric_matrices",
    "top_properties": "DOMINANT_PROPERTIES TOP_PROPERTIES",
}

if TYPE_CHECKING:
    from scratch_eigen.testing.check import Finding, check_solver
    from scratch_eigen.testing.pca_properties import PCA_PROPERTIES
    from scratch_eigen.testing.properties import PROPERTIES
    from scratch_eigen.testing.search import Violation
    from scratch_eigen.testing.strategies import (
        data_tables,
        orthogonal_matrices,
        planted_matrices,
        spectra,
        symmetric_matrices,
    )
    from scratch_eigen.testing.top_properties import DOMINANT_PROPERTIES, TOP_PROPERTIES
else:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "DOMINANT_PROPERTIES",
    "PCA_PROPERTIES",
    "PROPERTIES",
    "TOP_PROPERTIES",
    "Finding",
    "Violation",
    "check_solver",
    "data_tables",
    "orthogonal_matrices",
    "planted_matrices",
    "spectra",
    "symmetric_matrices",
]
