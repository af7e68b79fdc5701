"""Holds only the save hook. Jupyter servers are configured with its full name, so it cannot move."""
