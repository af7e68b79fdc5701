"""A learner's copies of the chapters: writing one safely, and telling which edition it was made from."""

import json
from pathlib import Path


def without_solutions(chapter: bytes) -> bytes:
    """The hints stay."""
    notebook = json.loads(chapter)
    notebook["cells"] = [cell for cell in notebook["cells"] if "model-answer" not in cell["metadata"].get("tags", [])]
    for cell in notebook["cells"]:
        if "solution" in cell["metadata"].get("tags", []):
            cell["source"] = "".join(cell["source"]).partition("<details><summary>Solution")[0].strip()
            cell["metadata"] = {"tags": ["hint"]}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def edition(chapter: Path) -> str | None:
    """The stamp left by `make notebooks`, which a learner's edits do not change. None if the file is unreadable."""
    try:
        metadata = json.loads(chapter.read_bytes())["metadata"]
        return str(metadata["edumetrics"]["edition"]) if "edumetrics" in metadata else "first"
    except (OSError, ValueError, LookupError, TypeError):
        return None
