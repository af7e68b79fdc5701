"""Write a repository's address, given or else the git remote's, into the README's badges and the setup cells."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

README = Path(__file__).parent.parent / "README.md"
NOTEBOOKS = README.parent / "notebooks"
BADGE = re.compile(r"(?<=<!-- badge -->\n).*?(?=<!-- /badge -->)", re.DOTALL)
ADDRESS_LINE = re.compile(r'(?m)^address = ".*"')
ADDRESS = re.compile(
    r"(?:(?:https?|ssh|git)://)?(?:[^/]+@)?([\w-]+(?:\.[\w-]+)+)(?::\d+(?=/))?[:/]([\w.-]+(?:/[\w.-]+)+)"
)


def located(repository: str) -> tuple[str, str]:
    """The host and path of an https or ssh address. Any user name or token in the address is left out."""
    found = ADDRESS.fullmatch(repository.strip().rstrip("/").removesuffix(".git"))
    if not found:
        raise ValueError("That is not a repository's public address. Try: make badge URL=https://github.com/OWNER/REPO")
    host, path = found.groups()
    if host.removeprefix("www.") == "github.com":
        return "github.com", "/".join(path.split("/")[:2])
    return host, path


def launch_url(repository: str) -> str:
    """The Binder link."""
    host, path = located(repository)
    source = f"gh/{path}" if host == "github.com" else "git/" + quote(f"https://{host}/{path}", safe="")
    return f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/notebooks/00-start-here.ipynb"


def chapters_in(folder: Path) -> list[Path]:
    """This tool runs before anything is installed, so it cannot ask the package."""
    return sorted(folder.glob("[0-9][0-9]-*.ipynb"))


def colab_links(repository: str) -> str:
    """Colab opens only what is on GitHub, and cannot follow the links between chapters, so each gets its own."""
    host, path = located(repository)
    if host != "github.com":
        return ""
    folder = f"https://colab.research.google.com/github/{path}/blob/HEAD/notebooks"
    names = [chapter.name for chapter in chapters_in(NOTEBOOKS)]
    badge = f"[![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)]({folder}/{names[0]})"
    links = [*(f"[{name[:2]}]({folder}/{name})" for name in names), f"[revision]({folder}/revision.ipynb)"]
    return f"{badge}\n\nEach chapter on Colab:\n" + " ·\n".join(links) + "\n"


def write_badge(readme: Path, repository: str) -> None:
    badge = f"[![Launch on Binder](https://mybinder.org/badge_logo.svg)]({launch_url(repository)})\n"
    text, found = BADGE.subn(badge + colab_links(repository), readme.read_text(encoding="utf-8"))
    if not found:
        raise ValueError(f"{readme.name} has no <!-- badge --> and <!-- /badge --> lines to put the badge between.")
    readme.write_text(text, encoding="utf-8")


def write_address(folder: Path, repository: str) -> None:
    """Tell each chapter's setup cell where to install the course from."""
    line = 'address = "git+https://{}/{}"'.format(*located(repository))
    for chapter in [*chapters_in(folder), folder / "revision.ipynb", *folder.glob("assignments/*.ipynb")]:
        notebook = json.loads(chapter.read_bytes())
        for cell in notebook["cells"]:
            if "setup" in cell["metadata"].get("tags", []):
                cell["source"] = ADDRESS_LINE.sub(line, "".join(cell["source"])).splitlines(keepends=True)
        chapter.write_bytes(f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode())


def remote() -> str:
    git = subprocess.run(["git", "ls-remote", "--get-url"], cwd=README.parent, capture_output=True, text=True)
    if git.returncode:
        raise ValueError("There is no git remote. Give the address: make badge URL=https://github.com/OWNER/REPO")
    return git.stdout


def known_launch_url() -> str | None:
    """The link in the README's badge, or else the one for the git remote, if it has a public address."""
    if badge := re.search(r"badge_logo\.svg\)\]\((.*?)\)", README.read_text(encoding="utf-8")):
        return badge[1]
    try:
        return launch_url(remote())
    except ValueError:
        return None


if __name__ == "__main__":
    try:
        address = sys.argv[1] if len(sys.argv) > 1 else remote()
        write_badge(README, address)
        write_address(NOTEBOOKS, address)
    except ValueError as error:
        sys.exit(str(error))
    print("Wrote the badges into README.md, and the address into each chapter's setup cell. Commit and push both.")
