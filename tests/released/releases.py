"""The records of the releases, oldest first."""

import json
import lzma
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = {name: json.loads((HERE / f"{name}.json").read_bytes()) for name in ["42fed52", "c77cbaa"]}


def released_chapters(release):
    """Each chapter of a release as a notebook's JSON, by file name. The caller may change them."""
    return json.loads(lzma.decompress((HERE / f"{release}-chapters.json.xz").read_bytes()))
