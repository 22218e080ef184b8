"""Face recognition. Read `textbook` first: the rest is that page, made quick and careful.

textbook, drawn                the method, and faces to try it on
sources, people, dataset       from a folder, a zip or a list to named pictures
framing, locator, template     from any picture to a face of the working size
options, fit, thresholds       the method from inner products, and when to say "unknown"
model, modelfile               a recogniser, and its file
splits, evaluation             honest accuracy
"""
