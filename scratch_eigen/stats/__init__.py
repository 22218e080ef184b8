"""Statistics on rows of numbers. Nothing here knows about images.

covariance    mean, centring, and the two matrices of inner products
pca           principal components, from whichever of the two is smaller
blends        the same components, from inner products alone
fisher        the directions that best tell labelled groups apart
neighbours    distances, and who is nearest
"""
