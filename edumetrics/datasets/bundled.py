"""Five real data sets, each with the scores of four models."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import check_choice
from edumetrics._text import listed
from edumetrics.metrics import Scores, Words

if TYPE_CHECKING:
    import pandas as pd

DATA = Path(__file__).parent / "data"
MODELS = ("logistic", "knn", "tree", "naive_bayes")
PARTS = ("validation", "test")
WORDS = {
    "heart": Words(negatives="other adults", positives="patients"),
    "spam": Words(negatives="good mails", positives="spam mails", unflagged="delivered", flagged="blocked"),
    "cancer": Words(negatives="benign tumours", positives="cancers"),
    "penguins": Words(negatives="males", positives="females", unflagged="called male", flagged="called female"),
    "zoo": None,
}


class Predictions:
    """Each case's actual class and the models' scores, from any table that gives its columns by name."""

    def __init__(self, table: "pd.DataFrame | dict[str, NDArray[Any]]", words: Words | None) -> None:
        self.table, self.words = table, words

    @property
    def actual(self) -> NDArray[Any]:
        """True for each positive case or, with more than two classes, each case's class."""
        return np.asarray(self.table["actual"], dtype=bool if self.words else str)

    def scores(self, model: str = "logistic", positive: str | None = None, *, part: str | None = None) -> Scores:
        """The scores of "logistic", "knn", "tree" or "naive_bayes". With many classes, name the `positive` one.

        `part` keeps the "validation" or the "test" half of the heart or spam data.
        """
        if part is not None:
            if "part" not in self.table:
                raise ValueError("Only the heart and spam data have parts. Leave out part=.")
            return self.scores(model, positive).take(self.table["part"] == check_choice(part, "part", PARTS))
        column = f"score:{check_choice(model, 'model', MODELS)}"
        if self.words and positive is None:
            return Scores(self.actual, self.table[column], words=self.words)
        if self.words:
            raise ValueError(f"The positives here are always the {self.words.positives}. Leave out positive=.")
        classes = sorted(set(self.table["actual"]))
        if positive not in classes:
            raise ValueError(f"The classes are {listed(classes, most=20)}. Name one: positive={classes[0]!r}.")
        words = Words(positives=f"“{positive}” cases", negatives="other cases")
        return Scores(self.actual == positive, self.table[f"{column}:{positive}"], words=words)

    def predicted(self, model: str = "logistic") -> NDArray[Any]:
        """Each case's predicted class: the one with the highest score or, with two classes, a score of 0.5 or more."""
        if self.words:
            return self.scores(model).values >= 0.5
        classes, prefix = np.unique(self.actual), f"score:{check_choice(model, 'model', MODELS)}"
        return np.asarray(classes[np.argmax([self.table[f"{prefix}:{each}"] for each in classes], axis=0)])

    def __len__(self) -> int:
        return len(self.table["actual"])


@dataclass(frozen=True, eq=False)
class Dataset(Predictions):
    """Cases with their features and actual class. Each was scored by models that were fitted without it."""

    description: str
    credit: str
    table: "pd.DataFrame"
    """Every column of the file."""
    features: "pd.DataFrame"
    """The columns that the models were given."""
    words: Words | None
    """The names of the two classes, or None where there are more."""

    def __repr__(self) -> str:
        return f"{len(self):,} {self.description}\n{self.credit}"


def predictions(name: str) -> Predictions:
    """A data set's classes, scores and any groups, read without pandas, which the exercise checker may not have."""
    with (DATA / f"{name}.csv").open(encoding="utf-8") as file:
        header = file.readline().strip().split(",")
        wanted = [each for each in header if each in ("actual", "part", "age", "male") or each.startswith("score:")]
        texts = ["part"] if WORDS[name] else ["actual"]
        kinds = [(each, object if each in texts else float) for each in wanted]
        columns = np.loadtxt(file, kinds, delimiter=",", usecols=[header.index(each) for each in wanted], unpack=True)
    return Predictions(dict(zip(wanted, columns, strict=True)), WORDS[name])


def load(name: str, description: str, credit: str, extras: tuple[str, ...] = ()) -> Dataset:
    import pandas as pd

    # The scores come from NumPy, because pandas before 3.1 may misread a number's last digit.
    scores = {str(key): column for key, column in predictions(name).table.items() if str(key).startswith("score:")}
    table = pd.read_csv(DATA / f"{name}.csv").assign(**scores)
    features = [each for each in table.columns if each not in ("actual", *extras) and not each.startswith("score:")]
    return Dataset(description, credit, table, table[features], WORDS[name])


def heart() -> Dataset:
    """Adults in a US health survey. The positives, called patients, report a past heart attack or stroke."""
    return load(
        "heart",
        "US adults, asked whether they were ever told that they had a heart attack or stroke.",
        "Data: CDC/NCHS, NHANES 2017–2018, packaged by Russ Poldrack. Public domain; NCHS data-use terms apply.",
        extras=("part",),
    )


def spam() -> Dataset:
    """Mails described by how often certain words and characters occur. The positives are spam."""
    return load(
        "spam",
        "mails collected at Hewlett-Packard Labs, each marked as spam or not.",
        "Data: Hopkins, Reeber, Forman and Suermondt (1999), Spambase, UCI, doi:10.24432/C53G6X. CC BY 4.0.",
        extras=("part",),
    )


def example_file() -> Path:
    """A CSV file of predictions for the spam data, to practise on before you have one of your own."""
    return DATA / "example.csv"


def cancer() -> Dataset:
    """Breast tumours described by the shape of their cells' nuclei. The positives are malignant."""
    return load(
        "cancer",
        "breast tumours from Wisconsin, each diagnosed as malignant (a cancer) or benign.",
        "Data: Wolberg, Mangasarian, Street and Street (1993), UCI, doi:10.24432/C5DW2B. CC BY 4.0.",
    )


def penguins() -> Dataset:
    """Penguins described by bill depth and body mass. The positives are female."""
    return load(
        "penguins",
        "adult penguins measured near Palmer Station, Antarctica.",
        "Data: Gorman, Williams and Fraser (2014), packaged by Horst, Hill and Gorman (2020). CC0.",
        extras=("species", "sex", "bill_length_mm", "flipper_length_mm"),
    )


def zoo() -> Dataset:
    """Animals in seven classes, described by traits such as hair, eggs and number of legs."""
    return load(
        "zoo",
        "animals, each in one of seven classes.",
        "Data: Forsyth (1990), Zoo, UCI, doi:10.24432/C5R59V. CC BY 4.0.",
        extras=("animal",),
    )
