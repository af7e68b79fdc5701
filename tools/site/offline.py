"""The service worker that saves a built site for use without a network."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tools.site.cards import REPORT_ADDRESS

WORKER = "service_worker.js"
RELEASE_MARK = re.compile(rb'(?<=<html lang="en" data-release=")\w*')


def saved_files(site: Path) -> list[str]:
    """Leaves out the notebooks and the wheel, which need Jupyter, and hidden files, which a host may not serve."""
    paths = (path.relative_to(site).as_posix() for path in sorted(site.rglob("[!.]*")) if path.is_file())
    return [path for path in paths if path == REPORT_ADDRESS or not path.startswith(("downloads/", WORKER))]


def hashes_of(site: Path) -> dict[str, str]:
    """Each saved file's hash, in the form that `fetch` checks."""
    digests = {path: sha256((site / path).read_bytes()).digest() for path in saved_files(site)}
    return {path: f"sha256-{b64encode(digest).decode()}" for path, digest in digests.items()}


def write(site: Path) -> None:
    """Name the release after its contents, and mark each page with that name. No file may change after this."""
    code = Path(__file__).with_name(WORKER).read_text(encoding="utf-8")
    release = sha256((code + json.dumps(hashes_of(site))).encode()).hexdigest()[:12]
    for page in site.glob("*.html"):
        page.write_bytes(RELEASE_MARK.sub(release.encode(), page.read_bytes()))
    constants = f'const RELEASE = "{release}";\nconst FILES = {json.dumps(hashes_of(site), indent=0)};\n'
    (site / WORKER).write_text(constants + code, encoding="utf-8")
