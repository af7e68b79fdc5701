"""A file's text, as a stream. Held as one string, a file with a single emoji would take four times its size."""

import re
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from edumetrics.io.errors import OptionNeededError

# Other text read as Windows-1252: UTF-8 ("Ã©", "â€“"), another alphabet ("êîò"), Mac ("cafŽ") or Polish ("z³y").
NOT_WESTERN = re.compile(
    r"[ÂÃÄÅ][^\x00-\x7fÀ-ÿ]|Ã$|[a-z][ŽŠŒŸ‡]|[^\x00-\x7f]{3}|^[^\x00-\x7f]{2}$|[³¹¿][a-z].*(?<!\?)$"
)


class Text(NamedTuple):
    data: bytes
    encoding: str | None
    errors: str = "strict"
    is_detected: bool = False

    def open(self) -> TextIOWrapper:
        stream = TextIOWrapper(BytesIO(self.data), self.encoding, self.errors)
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def check(self) -> "Text":
        """Raise if any part of the file cannot be decoded."""
        stream = self.open()
        while stream.read(2**18):
            pass
        return self

    def require_readable(self, column: str, label: str) -> None:
        """Refuse a label that shows that the detected encoding is wrong, or that the file is damaged."""
        if not self.is_detected or label.isascii():
            return
        is_unicode = str(self.encoding).startswith("utf")
        if "\ufffd" in label or not (is_unicode or (self.encoding == "cp1252" and not NOT_WESTERN.search(label))):
            raise OptionNeededError(
                f"{column!r} has {label[:40]!r}, which seems to be misread. The file is not valid UTF-8: it has a "
                "damaged character, or is in another encoding. Correct it and save it as UTF-8, or name its encoding.",
                "encoding",
                "For example, give encoding='cp1250', encoding='cp1251' or encoding='shift_jis'.",
            )


class StreamingDecoder(UnicodeDammit):
    """Beautiful Soup's decoder, except that it does not keep the text."""

    def _to_unicode(self, data: bytes, encoding: str, errors: str = "strict") -> str:
        return Text(data, encoding, errors).check().open().readline(1)


def decode(data: bytes, encoding: str | None) -> Text:
    if not encoding:
        decoded = StreamingDecoder(data, user_encodings=["utf-8", "cp1252"])
        errors = "replace" if decoded.contains_replacement_characters else "strict"
        return Text(decoded.markup, decoded.original_encoding, errors, is_detected=True)
    try:
        return Text(data, encoding).check()
    except (LookupError, TypeError):
        problem, advice = f"There is no encoding called {encoding!r}.", "Try encoding='cp1250'."
    except UnicodeError:
        problem = f"The file is not valid text in the encoding {encoding!r}."
        advice = "Name the encoding that it was saved in, or leave out encoding= to have it detected."
    raise OptionNeededError(problem, "encoding", advice)
