"""Checks that a picture which is timed shows what it should."""

import numpy as np
from PIL.Image import Image

# Sky and fog are smooth, so only terrain gives this many sharp edges.
LEAST_EDGE_SHARE = 0.002
# Land counts as far from this share of the view's distance on.
FAR_SHARE = 0.85
# Of 255, in any channel.
SAME_COLOUR = 4


def shows_land(picture: Image) -> bool:
    grey = np.asarray(picture.convert("L"), dtype=int)
    # Below the sky, and clear of the hotbar, the hand and the studio's controls.
    middle = grey[len(grey) // 4 : -len(grey) // 5, grey.shape[1] * 2 // 5 : -grey.shape[1] // 4]
    return bool((np.abs(np.diff(middle, axis=0)) > 2).mean() >= LEAST_EDGE_SHARE)


def far_land_pixels(whole: Image, near: Image, sky: Image) -> int:
    """Of one view: as it is, without the far land, and without any."""
    is_land, is_near = (
        np.abs(np.asarray(picture, int) - np.asarray(sky, int)).max(axis=2) > SAME_COLOUR
        for picture in (whole, near)
    )
    # Single pixels and thin lines may be land that is just as blue as the sky.
    is_far = is_land & ~is_near
    return int((is_far[1:, 1:] & is_far[:-1, 1:] & is_far[1:, :-1] & is_far[:-1, :-1]).sum())
