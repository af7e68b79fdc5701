"""The code editor: CodeMirror from npm, bundled into one file."""

import json
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.notebooks import NOTEBOOKS

PACKAGES = {  # with all that they depend on, so that the bundle is always the same
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    "@codemirror/view": "6.44.5",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
ESBUILD = "0.28.2"
BUNDLE_SHA256 = "b48823b35013153474373c862511aa45fe37855c5c2970f81297128295d665ed"
CACHE = NOTEBOOKS.parent / "build" / f"codemirror-{BUNDLE_SHA256[:12]}.js"


def write(path: Path) -> None:
    if not CACHE.exists():
        fetch()
    shutil.copy(CACHE, path)


def fetch() -> None:
    """The bundle enters the cache only if it is the expected one. It ends with the packages' licences."""
    CACHE.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=CACHE.parent) as scratch:
        folder = Path(scratch)
        (folder / "package.json").write_text(json.dumps({"dependencies": {**PACKAGES, "esbuild": ESBUILD}}))
        shutil.copy(Path(__file__).with_suffix(".js"), folder)
        install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(install, check=True, cwd=folder, stdout=subprocess.DEVNULL)
        esbuild = ["node", "node_modules/esbuild/bin/esbuild", "codemirror.js", "--bundle", "--minify", "--format=esm"]
        code = subprocess.check_output(esbuild, cwd=folder)
        if (found := sha256(code).hexdigest()) != BUNDLE_SHA256:
            raise ValueError(
                f"CodeMirror's bundle has the hash {found}, which is not the expected one. If you changed a version "
                "or codemirror.js, put this hash in BUNDLE_SHA256. If you did not, do not use the download."
            )
        licences = dict.fromkeys((folder / "node_modules" / name / "LICENSE").read_bytes() for name in PACKAGES)
        (folder / CACHE.name).write_bytes(b"\n".join([code, b"/*", *licences, b"*/"]))
        (folder / CACHE.name).replace(CACHE)
