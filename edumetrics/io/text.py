"""A file's text, as a stream. Held as one string, a file with a single emoji would take four times its size."""

from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from edumetrics.io.errors import OptionNeededError


class Text(NamedTuple):
    data: bytes
    encoding: str | None
    errors: str = "strict"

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


class StreamingDecoder(UnicodeDammit):
    """Beautiful Soup's decoder, except that it does not keep the text."""

    def _to_unicode(self, data: bytes, encoding: str, errors: str = "strict") -> str:
        return Text(data, encoding, errors).check().open().readline(1)


def decode(data: bytes, encoding: str | None) -> Text:
    if not encoding:
        decoded = StreamingDecoder(data, user_encodings=["utf-8", "cp1252"])
        return Text(decoded.markup, decoded.original_encoding, errors="replace")
    try:
        return Text(data, encoding).check()
    except (LookupError, TypeError):
        problem, advice = f"There is no encoding called {encoding!r}.", "Try encoding='cp1250'."
    except UnicodeError:
        problem = f"The file is not valid text in the encoding {encoding!r}."
        advice = "Name the encoding that it was saved in, or leave out encoding= to have it detected."
    raise OptionNeededError(problem, "encoding", advice)
