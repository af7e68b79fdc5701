"""Writing a file without ever replacing one that exists."""

import os
import secrets
from collections.abc import Callable
from itertools import count
from pathlib import Path


def write_if_absent(path: Path, content: bytes) -> bool:
    """Write the whole file or none of it, and return whether it was written. An existing file is kept."""
    if os.path.lexists(path):
        return False
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a full disk may not show until now
        try:
            os.link(draft, path)  # unlike renaming, this refuses to replace a file that has just appeared
        except OSError:
            if os.path.lexists(path):
                return False
            draft.rename(path)  # memory sticks and some shared folders have no hard links
        return True
    finally:
        draft.unlink(missing_ok=True)


def save_under_free_name(path: str | Path, make_content: Callable[[], str | bytes]) -> Path:
    """Write the content and return its path. If the name is taken, a number is added to it."""
    wanted = Path(path).expanduser()
    if wanted.is_dir() or not wanted.parent.is_dir():  # checked first, because making the content can be slow
        raise ValueError(f"Cannot save as {str(path)!r}. Give a file name, in a folder that exists.")
    content, candidate, numbers = make_content(), wanted, count(2)
    while not write_if_absent(candidate, content.encode() if isinstance(content, str) else content):
        candidate = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    return candidate
