"""The errors for a file that is too large, is in another format, or can be read in more than one way."""

from pathlib import Path

from edumetrics._checks import OptionNeededError as OptionNeededError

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


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB, and the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB. "
            "Keep only the labels and the scores, or take a random sample of the rows."
        )


def conversion_error(kind: str, path: str | Path) -> ValueError:
    fault = "in Orange's format, which has two more header rows" if kind == "Orange" else f"in the {kind} format"
    read = CONVERSIONS[kind].format(path=repr(str(path)))
    line = f"import pandas as pd; {read}.to_csv('converted.csv', index=False)"
    return ValueError(f"This file is {fault}. Run this line in a cell, and then open converted.csv:\n{line}")
