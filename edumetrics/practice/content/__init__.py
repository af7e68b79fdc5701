"""Each chapter's practice, by name. A name starts with its chapter's number, as in "04-calls"."""

import pkgutil
from importlib import import_module
from typing import Any, TypeVar

from edumetrics._checks import check_choice

T = TypeVar("T")
CHAPTERS = sorted(module.name.removeprefix("chapter") for module in pkgutil.iter_modules(__path__) if not module.ispkg)


def items_of(chapter: str) -> dict[str, Any]:
    """Loaded on demand, since a chapter's practice reads that chapter's data."""
    items = import_module(f"{__name__}.chapter{chapter}").ITEMS
    return {f"{chapter}-{name}": item for name, item in items.items()}


def find(name: object, *kinds: type[T]) -> T:
    """The course's item of that name. An item of your own may stand in place of a name."""
    wanted = " or ".join(kind.__name__.lower() for kind in kinds)
    if isinstance(name, kinds):
        return name
    if not isinstance(name, str):
        raise ValueError(f"This was given a {type(name).__name__}. Give your own {wanted}, or the name of one of ours.")
    chapters = [chapter for chapter in CHAPTERS if name.startswith(chapter)] or CHAPTERS
    items = {key: item for chapter in chapters for key, item in items_of(chapter).items() if isinstance(item, kinds)}
    return items[check_choice(name, wanted, items)]
