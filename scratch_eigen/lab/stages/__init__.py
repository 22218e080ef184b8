"""How each stage is checked. Its text for the student is in `sheets/`.

pgm            stage 1
arithmetic     stages 2 and 3
solvers        what stages 4 to 6 share
power          stages 4 and 5
jacobi         stage 6
pca            stage 7
nearest        the first task of stage 9
recognition    stage 8, and the rest of stage 9
properties     stage 10
"""

from scratch_eigen.lab.stages.arithmetic import COVARIANCE, PRODUCTS
from scratch_eigen.lab.stages.jacobi import JACOBI
from scratch_eigen.lab.stages.pca import PCA
from scratch_eigen.lab.stages.pgm import PGM
from scratch_eigen.lab.stages.power import DEFLATION, POWER
from scratch_eigen.lab.stages.properties import PROPERTIES
from scratch_eigen.lab.stages.recognition import PROJECT, RECOGNISE

STAGES = [PGM, PRODUCTS, COVARIANCE, POWER, DEFLATION, JACOBI, PCA, PROJECT, RECOGNISE, PROPERTIES]

__all__ = ["PROPERTIES", "RECOGNISE", "STAGES"]
