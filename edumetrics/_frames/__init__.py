"""A lab without its widgets: a scene, its controls, and the SVG of each frame."""
