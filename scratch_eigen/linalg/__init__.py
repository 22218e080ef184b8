"""Vectors, matrices and symmetric eigensolvers.

A vector is a list of floats and a matrix is a list of rows. One sample, or one eigenvector, is
one row. Functions accept any sequences and change none of them.

    vectors, matrices, cholesky    the plain operations
    eigen                          the one way in to the solvers
    charpoly                       the method as first taught
    power, jacobi, qr, lanczos     the ladder of solvers; the last two end in `tridiagonal`
    svd                            built on the solvers
    basis, dots, packed            orthogonal vectors, and the two kernels that make it all fast
"""
