"""Contrast as WCAG defines it, and colours as other eyes see them."""

import numpy as np
from matplotlib.colors import to_rgb

LUMINANCE = [0.2126, 0.7152, 0.0722]
# Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "typical": np.eye(3),
    "greyscale": np.array([LUMINANCE] * 3),
    "protanopia": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deuteranopia": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritanopia": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
}


def luminance(colour, eyes="typical"):
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return (EYES[eyes] @ linear).clip(0, 1) @ LUMINANCE


def contrast(one, other, eyes="typical"):
    dark, light = sorted(luminance(colour, eyes) + 0.05 for colour in (one, other))
    return light / dark
