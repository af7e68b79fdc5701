"""Figures as SVG, and labs and cards as HTML. There are no widgets here, and no metrics."""
