"""A file's bytes, and the errors for files that are too large or in another format."""

from pathlib import Path

MAX_FILE_BYTES = 500_000_000
FORMAT_ADVICE = "Save it as CSV, TSV or xlsx."
CONVERSIONS = {
    "Parquet": "pd.read_parquet({path})",
    "ARFF": "from scipy.io import arff; pd.DataFrame(arff.loadarff({path})[0])"
    ".map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)",
    "Orange": "pd.read_csv({path}, sep=None, engine='python', skiprows=[1, 2])",
    "JSON": "pd.read_json({path})",
    "split JSON": "pd.read_json({path}, orient='split')",
}


def read_bytes(path: str | Path) -> bytes:
    if not isinstance(path, str | Path):
        raise ValueError(f"path is a {type(path).__name__}. Give a file's name or, for columns, use Scores(...).")
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(f"There is no file at {str(path)!r}. Check the spelling. Paths start from {Path.cwd()}.")
    check_size(file.stat().st_size)
    return file.read_bytes()


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB, and the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB. "
            "Keep only the labels and the scores, or take a random sample of the rows."
        )


def conversion_error(kind: str, path: str) -> ValueError:
    fault = "in Orange's format, which has two more header rows" if kind == "Orange" else f"in the {kind} format"
    line = f"import pandas as pd; {CONVERSIONS[kind].format(path=repr(path))}.to_csv('converted.csv', index=False)"
    return ValueError(f"This file is {fault}. Run this line in a cell, and then open converted.csv:\n{line}")
