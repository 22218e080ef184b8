"""Face recognition. Read `textbook` first: the rest is that page, made quick and careful.

The method
    textbook         eight steps, on pixels
    queries          a picture as its dot products with the training pictures
    facespace        the same eight steps, from the Gram matrix: the one that runs
    plain            the recogniser that is built on it
    fisherfaces      directions that tell people apart, in place of eigenfaces
    robust           the recogniser for photos: least squares on edge features

Giving a name
    verdicts         known, unknown or not-a-face
    calibration      the trials that set the thresholds; `thresholds` has the formulas
    suspects         pictures that may be under the wrong name
    model            pictures, a recogniser and its thresholds; `identification` is its answer
    eigenspace       the eigenfaces and reconstructions, as pixels
    modelfile        saving a model; `modelcache` is the part that training computed
    options          the choices

Honest accuracy
    splits           which pictures to hold out; `experiment` adds strangers and a second data set
    holdout          the loop that trains and tests; `leave_one_out` is a short cut for it
    evaluation       `evaluate`; `results` is its answer
    scenes           made-up trouble to test with: clutter, shadows and scarves

For the interactive page
    study            one split, with the recogniser and every picture's weights kept
    spoiling         one test picture, spoiled more and more, before two recognisers
"""
