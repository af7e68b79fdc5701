"""Pages that stand alone in one file."""

from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path


def document(title: str, style: str, body: Iterable[str]) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    return (
        f'<!doctype html>\n<html lang="en"><head>{head}<title>{escape(title)}</title><style>{style}</style></head>\n'
        f"<body><main><h1>{escape(title)}</h1>\n" + "\n".join(body) + "\n</main></body></html>\n"
    )


def write_new(path: str | Path, make: Callable[[], str]) -> Path:
    """Write what `make` returns, and say where. If the name is taken, a number is added."""
    wanted = free = Path(path).expanduser()
    if wanted.is_dir() or not wanted.parent.is_dir():
        raise ValueError(f"Cannot save as {str(path)!r}. Give a file name, in a folder that exists.")
    number, page = 1, make()
    while free.exists():
        number += 1
        free = wanted.with_stem(f"{wanted.stem}-{number}")
    with free.open("x", encoding="utf-8") as file:
        file.write(page)
    return free
