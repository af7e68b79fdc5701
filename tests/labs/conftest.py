import pytest
from ipywidgets import Widget


@pytest.fixture(scope="module", autouse=True)
def close_widgets():
    """ipywidgets keeps every open widget, and so its lab and figure, which slows the garbage collector."""
    yield
    Widget.close_all()
