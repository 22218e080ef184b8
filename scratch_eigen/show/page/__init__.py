"""The interactive page. `faces/study.py` and `faces/spoiling.py` do its training and testing.

In Python, which computes the numbers
    report        gathers the parts, and puts them in one file
    words         the sentences that depend on the data
    eigenfaces    the mean face and the eigenfaces, as pixels
    solver        two solvers' steps on one small matrix
    matches       why each test picture got its match
    verdicts      what two recognisers say of a spoiled face
    checks        how right the solver's answer is
    values        compact forms for pictures and vectors

In the browser, which only blends and draws
    report.html   the text; `report.css` is its layout
    scripts/      `common.js` and `charts.js`, then a script for each part of the page
"""
