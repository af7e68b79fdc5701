"""Build the website."""

import argparse
import shutil

from tools.badge import known_launch_url, launch_url
from tools.site.build import ROOT, build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make site", description=__doc__)
    parser.add_argument("url", nargs="?", help="the repository's address, if git and the README do not know it")
    parser.add_argument("--for-tests", action="store_true", help="build into build/test-site, and not build/site")
    given = parser.parse_args()
    try:
        binder = launch_url(given.url) if given.url else known_launch_url()
    except ValueError as error:
        parser.exit(1, f"{error}\n".replace("make badge", "make site"))
    site = ROOT / "build" / ("test-site" if given.for_tests else "site")
    shutil.rmtree(site, ignore_errors=True)
    build(site, binder)
    print(f"To read it, run: python3 -m http.server --bind 127.0.0.1 --directory build/{site.name}")
