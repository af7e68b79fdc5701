"""The package's JavaScript and CSS, as text."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
IMPORT = re.compile(r'(?m)^import .* from "(.+)";\n')


def style_sheet(name: str) -> str:
    return (PACKAGE / name).read_text("utf-8")


@cache
def script(name: str) -> str:
    """A JavaScript module joined to all that it imports, because a widget and a saved lab can hold only one file."""
    modules = dict.fromkeys(with_imports(PACKAGE / name))
    return "\n".join(IMPORT.sub("", module.read_text("utf-8")) for module in modules)


def with_imports(module: Path) -> Iterator[Path]:
    for imported in IMPORT.findall(module.read_text("utf-8")):
        yield from with_imports(module.parent / imported)
    yield module.resolve()
