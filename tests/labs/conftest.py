import gc

import pytest
from ipywidgets import Widget


@pytest.fixture(scope="module", autouse=True)
def quick_garbage_collection():
    """Figures are full of reference cycles, so the collector runs often. Give it fewer objects to look at."""
    gc.freeze()  # the imported modules
    yield
    Widget.close_all()  # ipywidgets keeps every open widget, and so its lab and figure
    gc.unfreeze()
