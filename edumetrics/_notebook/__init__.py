"""Labs and cards as Jupyter widgets."""
