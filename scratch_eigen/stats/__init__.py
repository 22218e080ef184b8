"""Statistics on rows of numbers. Nothing here knows about images.

covariance    mean, centring, and the two matrices of inner products
pca           principal components, from whichever of the two is smaller
leading       how many of them to keep
columns       a table's columns made ready: centred, scaled, and told from constants
components    the quick route to the components, and when to take the careful one
condense      the careful route's first step, for columns in very different units
gram          the Gram matrix, and how to centre it without the samples
neighbours    distances, and who is nearest
fisher        the directions that best tell labelled groups apart
fisher_gram   the same directions, from the Gram matrix
gumbel        how high a best score goes by chance
"""
