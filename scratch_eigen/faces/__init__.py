"""Face recognition. Read `textbook` first: the rest is that page, made quick and careful.

textbook, drawn                       the method, and faces to try it on
sources, archive, people, dataset     from a folder, a zip or a list to named pictures
framing, locator, template, scenes    from any picture to a face of the working size
options, probes, fit, eigenspace      the method from inner products
thresholds, model, modelfile          a recogniser that can say "unknown", and its file
splits, evaluation, results           honest accuracy
"""
