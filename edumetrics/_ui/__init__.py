"""Everything that needs Jupyter or a browser: the widgets, the cards and the one script."""
