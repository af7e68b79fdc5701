"""A learner's copies of the chapters: writing one safely, and telling which edition it was made from."""

import json
import os
import secrets
from pathlib import Path


def write_new(path: Path, content: bytes) -> bool:
    """Write the whole file or none of it, and say whether it was written. Whatever has that name already is kept."""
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


def edition(chapter: Path) -> str | None:
    """The stamp left by `make notebooks`, which a learner's edits do not change. None if the file is unreadable."""
    try:
        metadata = json.loads(chapter.read_bytes())["metadata"]
        return str(metadata["edumetrics"]["edition"]) if "edumetrics" in metadata else "first"
    except (OSError, ValueError, LookupError, TypeError):
        return None
