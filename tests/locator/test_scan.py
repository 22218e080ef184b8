from itertools import product
from math import hypot

from helpers import noise
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.directions import STEP_LENGTHS, direction_maps
from scratch_eigen.locator.cells import CAP, QUIET, ROOTS, WEIGHTS, cells
from scratch_eigen.locator.scan import best_scores, pyramid
from scratch_eigen.locator.template import mirrored_window, shipped_templates, window_at


def test_cells_follow_their_definition():
    image = noise(16, 12)
    maps = direction_maps(se.Image(16, 12, image.pixels.translate(ROOTS)))
    sums = {(x, y): [0.0] * 8 for y in range(3) for x in range(4)}
    for (x, y), cell in sums.items():
        for (i, a), (j, b) in product(enumerate(WEIGHTS, 4 * x - 1), enumerate(WEIGHTS, 4 * y - 1)):
            pixel = 16 * min(max(j, 0), 11) + min(max(i, 0), 15)
            for d, one in enumerate(maps):
                cell[d] += a * b * one[2 * pixel] * STEP_LENGTHS[d]
    for d, found in enumerate(cells(image)):
        for level, (x, y) in zip(found, sums, strict=True):
            near = [
                v for (i, j), cell in sums.items() if max(abs(i - x), abs(j - y)) < 2 for v in cell
            ]
            assert level == min(int(255 * sums[x, y][d] / hypot(QUIET, *near)), CAP)


def test_the_scan_gives_each_windows_score():
    templates, levels = shipped_templates().for_scanning(), list(pyramid(noise(70, 60), 40))
    assert len(levels) > 3
    for level in levels:
        columns, rows = level.places()
        windows = [
            window_at(level.maps, level.across, x, y) for y in range(rows) for x in range(columns)
        ]
        wanted = [max(template.score(window) for template in templates) for window in windows]
        assert best_scores(level, templates) == approx(wanted)


def test_the_upright_template_is_symmetric():
    weights = shipped_templates()[0].weights
    assert mirrored_window(weights) == weights
