import numpy as np

from game.view.clouds import _rectangles, cloud_cells


def test_few_rectangles_cover_each_cloudy_cell_once():
    cloudy = cloud_cells()
    rectangles, covered = _rectangles(cloudy), np.zeros(cloudy.shape, int)
    for (x, z), (wide, long) in rectangles:
        covered[x : x + wide, z : z + long] += 1
    assert (covered == cloudy).all()
    assert len(rectangles) < cloudy.sum() / 2
