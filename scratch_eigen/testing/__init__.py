"""Property-based testing for eigensolvers and PCA: ours, or your own. It needs hypothesis.

strategies    matrices and tables to try
properties    identities that any right answer satisfies
mistakes      what a wrong answer suggests
check         all three together, on one solver
"""

from scratch_eigen.testing.check import Finding, check_solver
from scratch_eigen.testing.properties import PCA_PROPERTIES, PROPERTIES, Violation
from scratch_eigen.testing.strategies import (
    data_tables,
    orthogonal_matrices,
    planted_matrices,
    spectra,
    symmetric_matrices,
)

__all__ = [
    "PCA_PROPERTIES",
    "PROPERTIES",
    "Finding",
    "Violation",
    "check_solver",
    "data_tables",
    "orthogonal_matrices",
    "planted_matrices",
    "spectra",
    "symmetric_matrices",
]
