"""The files in a folder or a zip of submissions, and who a learning platform says they are from."""

import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES = 20_000_000, 5_000, 2_000_000_000
MOODLE_NAME = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<id>[0-9]+)_assignsubmission_")
CANVAS_NAME = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)_(?:LATE_)?(?P<id>[0-9]+)_(?:(?P<upload>[0-9]{1,18})_[^/]*|text\.html|link\.html)$"
)


class Sender(NamedTuple):
    """What a platform put in a file's name. It is empty for any other file."""

    platform_id: str = ""
    name: str = ""
    is_late: bool = False
    upload: int = 0
    """Canvas's number for the file. A later upload has a higher number."""


class File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def sender(self) -> Sender:
        if found := MOODLE_NAME.search(self.name):
            return Sender(found["id"], found["name"])
        is_late = bool(re.search(r"(^|/|_)LATE_([0-9]+|anon)_", self.name))
        if (found := CANVAS_NAME.search(self.name)) and not re.search("(^|_)anon$", found["name"]):
            return Sender(found["id"], found["name"], is_late, int(found["upload"] or 0))
        return Sender(is_late=is_late)

    def read(self) -> bytes:
        """It never reads past the limit, because a zip can lie about a file's size."""
        too_large = ValueError(f"It is larger than {MAX_FILE_BYTES // 10**6} MB, so it was not opened.")
        if self.size > MAX_FILE_BYTES:
            raise too_large
        with self.open() as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise too_large
        return content


def files_in(path: Path) -> Iterator[File]:
    """Every file at any depth, apart from hidden ones. A zip is read where it is, and nothing is extracted."""
    if path.is_dir():
        paths = [each for each in path.rglob("*") if each.is_file()]
        yield from checked(
            path,
            [File(each.relative_to(path).as_posix(), each.stat().st_size, partial(open_file, each)) for each in paths],
        )
    elif zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError):
            raise ValueError(f"{path} is a damaged zip file. Download it again.") from None
        with archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            yield from checked(
                path, [File(each.filename, each.file_size, partial(open_entry, archive, each)) for each in entries]
            )
    else:
        raise ValueError(f"{path} must be a folder of submissions, or a complete zip file.")


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("It has a password, or an unusual kind of compression, so it was not opened.")
    return archive.open(entry)


def checked(path: Path, files: list[File]) -> list[File]:
    visible = [each for each in files if not re.search(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$)", each.name)]
    if not visible:
        raise ValueError(f"{path} has no files in it.")
    if len(visible) > MAX_FILES or sum(each.size for each in visible if each.size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
        limits = f"{MAX_FILES:,} files, or {MAX_TOTAL_BYTES // 10**9} GB"
        raise ValueError(f"{path} holds more than {limits}, which is the limit. Check that it is the right one.")
    return sorted(visible, key=lambda each: each.name)
