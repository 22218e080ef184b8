"""Vectors, matrices and symmetric eigensolvers.

A vector is a list of floats and a matrix is a list of rows. One sample, or one eigenvector, is
one row. Functions accept any sequences and change none of them, unless they say "in place".

Start here:
    vectors, matrices    the plain operations
    charpoly             eigenpairs as first taught, from det(A − λI)
    power, jacobi        the first two rungs of the ladder of solvers

The upper rungs:
    basis                Gram–Schmidt
    mirror, qr           Householder's reflections, and the QR method
    tridiagonal          QR steps on three diagonals, as libraries take them
    inverse              eigenvectors of three diagonals, by inverse iteration
    lanczos, safeguards  the solver for large matrices, and its search for missed eigenvalues

Around the solvers:
    eigen                the one way in
    prepare, choice      checking the matrix, and choosing a solver for it
    steps, accuracy      what a solver gives back, and how right that is
    digits               how many digits of each eigenvalue are right
    own_solver           calling a solver that the user wrote
    own_answer           checking what it returns

Built on them, or beside them:
    svd, cholesky        two factorisations
    block_inverse        the inverse of a positive definite matrix
    downdate             the eigenpairs after one sample is removed
    dots, packed, rough  the kernels that make it all fast
"""
