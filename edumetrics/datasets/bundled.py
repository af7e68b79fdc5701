"""Five real data sets with the scores of four models, and a set of word ratings. They need only NumPy."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import check_choice
from edumetrics._text import listed
from edumetrics.metrics import MulticlassScores, Scores, Words

if TYPE_CHECKING:
    import pandas as pd

DATA = Path(__file__).parent / "data"
MODELS = ("logistic", "knn", "tree", "naive_bayes")
PARTS = ("validation", "test")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Cases with their features, their actual class, and the scores of four models.

    Each case was scored by models that were fitted without it. Get one from `heart`, `spam`, `cancer`, `penguins`
    or `zoo`.

    Parameters
    ----------
    name : str
        The name of the bundled CSV file, without its extension.
    description : str
        What the cases are.
    credit : str
        Who collected the data, and its licence.
    words : Words or None
        The names of the two classes, or None if there are more than two.
    extra_columns : tuple of str, default=()
        Columns that describe a case, but were not given to the models.

    Examples
    --------
    >>> from edumetrics import datasets
    >>> heart = datasets.heart()
    >>> len(heart), heart.features.shape
    (5251, (5251, 10))
    """

    name: str
    description: str
    credit: str
    words: Words | None
    extra_columns: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> dict[str, NDArray[Any]]:
        """Every column of the file as a NumPy array, by name."""
        return {name: column.copy() for name, column in read_columns(self.name).items()}

    @cached_property
    def table(self) -> "pd.DataFrame":
        """Every column of the file, as a pandas DataFrame. If pandas is not installed, it is a dict of arrays."""
        return self._table_of(self.columns)

    @cached_property
    def features(self) -> "pd.DataFrame":
        """The columns of `table` that the models were given."""
        not_features = ("actual", *self.extra_columns)
        names = [name for name in self.columns if name not in not_features and not name.startswith("score:")]
        return self._table_of(names)

    @property
    def actual(self) -> NDArray[Any]:
        """True for each positive case. With more than two classes, the name of each case's class."""
        return self.columns["actual"].astype(bool if self.words else str)

    def scores(self, model: str = "logistic", positive: str | None = None, *, part: str | None = None) -> Scores:
        """Get one model's scores, together with the actual classes.

        Parameters
        ----------
        model : {"logistic", "knn", "tree", "naive_bayes"}, default="logistic"
            The model that gave the scores.
        positive : str, optional
            The class to treat as positive. Give it only if there are more than two classes.
        part : {"validation", "test"}, optional
            Keep only this half of the cases. Only the heart and spam data have parts.

        Returns
        -------
        Scores

        Examples
        --------
        >>> from edumetrics import datasets
        >>> round(datasets.heart().scores("logistic").auc, 3)
        0.828
        >>> len(datasets.zoo().scores("knn", positive="fish").positives)
        13
        """
        if part is not None:
            if "part" not in self.columns:
                raise ValueError("Only the heart and spam data have parts. Leave out part=.")
            return self.scores(model, positive).take(self.columns["part"] == check_choice(part, "part", PARTS))
        column = f"score:{check_choice(model, 'model', MODELS)}"
        if self.words and positive is None:
            return Scores(self.actual, self.columns[column], words=self.words)
        if self.words:
            raise ValueError(f"The positives here are always the {self.words.positives}. Leave out positive=.")
        classes = np.unique(self.actual).tolist()
        if positive not in classes:
            raise ValueError(f"The classes are {listed(classes, most=20)}. Name one: positive={classes[0]!r}.")
        words = Words(positives=f"“{positive}” cases", negatives="other cases")
        return Scores(self.actual == positive, self.columns[f"{column}:{positive}"], words=words)

    def class_scores(self, model: str = "logistic") -> MulticlassScores:
        """Get one model's probability for each class, if the data has more than two classes.

        Parameters
        ----------
        model : {"logistic", "knn", "tree", "naive_bayes"}, default="logistic"
            The model that gave the scores.

        Returns
        -------
        MulticlassScores

        Examples
        --------
        >>> from edumetrics import datasets
        >>> datasets.zoo().class_scores("knn").probabilities.shape
        (101, 7)
        """
        if self.words:
            raise ValueError("This data has two classes, so a model gives one score for each case. Use scores().")
        model, classes = check_choice(model, "model", MODELS), np.unique(self.actual)
        columns = [self.columns[f"score:{model}:{label}"] for label in classes]
        return MulticlassScores(self.actual, np.column_stack(columns), classes)

    def predicted(self, model: str = "logistic") -> NDArray[Any]:
        """Get the class that a model predicts for each case.

        Parameters
        ----------
        model : {"logistic", "knn", "tree", "naive_bayes"}, default="logistic"
            The model that gave the scores.

        Returns
        -------
        numpy.ndarray
            With two classes, True where the score is 0.5 or more. Otherwise, the class with the highest score.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> datasets.zoo().predicted("knn")[:3].tolist()
        ['mammal', 'mammal', 'fish']
        """
        if self.words:
            return self.scores(model).values >= 0.5
        scores = self.class_scores(model)
        return np.array([scores.labels[at] for at in scores.probabilities.argmax(axis=1)])

    def _table_of(self, names: Iterable[str]) -> "pd.DataFrame":
        chosen = {name: self.columns[name] for name in names}
        try:
            import pandas as pd
        except ImportError:  # as on the course's website
            return cast("pd.DataFrame", chosen)
        return pd.DataFrame(chosen)

    def __len__(self) -> int:
        return len(self.columns["actual"])

    def __repr__(self) -> str:
        return f"{len(self):,} {self.description}\n{self.credit}"


@cache
def read_columns(name: str) -> dict[str, NDArray[Any]]:
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
    return {column[0]: parse_column(column[0], column[1:]) for column in columns}


def parse_column(name: str, texts: Sequence[str]) -> NDArray[Any]:
    """Integers if possible, or else floats with NaN for an empty cell, or else text. Scores are always floats."""
    for number_type in [float] if name.startswith("score:") else [int, float]:
        with suppress(ValueError):
            return np.array([number_type(text or "nan") for text in texts])
    return np.array(texts)


def heart() -> Dataset:
    """Load the adults of a US health survey.

    The positives, called patients, report a past heart attack or stroke.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from edumetrics import datasets
    >>> heart = datasets.heart()
    >>> len(heart), int(heart.actual.sum())
    (5251, 444)
    """
    return Dataset(
        "heart",
        "US adults in a health survey. The positives (“patients”) report a past heart attack or stroke.",
        "Data: CDC/NCHS, NHANES 2017–2018, packaged by Russ Poldrack. Public domain; NCHS data-use terms apply.",
        words=Words(negatives="other adults", positives="patients"),
        extra_columns=("part",),
    )


def spam() -> Dataset:
    """Load emails, described by how often certain words and characters occur.

    The positives are spam.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from edumetrics import datasets
    >>> spam = datasets.spam()
    >>> len(spam), int(spam.actual.sum())
    (4207, 1679)
    """
    return Dataset(
        "spam",
        "emails collected at Hewlett-Packard Labs. Each is labelled as spam or not spam.",
        "Data: Hopkins, Reeber, Forman and Suermondt (1999), Spambase, UCI, doi:10.24432/C53G6X. CC BY 4.0.",
        words=Words(negatives="good emails", positives="spam emails", unflagged="delivered", flagged="blocked"),
        extra_columns=("part",),
    )


def cancer() -> Dataset:
    """Load breast tumours, described by the shape of their cells' nuclei.

    The positives are malignant.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from edumetrics import datasets
    >>> cancer = datasets.cancer()
    >>> len(cancer), int(cancer.actual.sum())
    (569, 212)
    """
    return Dataset(
        "cancer",
        "breast tumours from Wisconsin, each diagnosed as malignant (a cancer) or benign.",
        "Data: Wolberg, Mangasarian, Street and Street (1993), UCI, doi:10.24432/C5DW2B. CC BY 4.0.",
        words=Words(negatives="benign tumours", positives="cancers"),
    )


def penguins() -> Dataset:
    """Load penguins, described by bill depth and body mass.

    The positives are female.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from edumetrics import datasets
    >>> penguins = datasets.penguins()
    >>> len(penguins), int(penguins.actual.sum())
    (333, 165)
    """
    return Dataset(
        "penguins",
        "adult penguins measured near Palmer Station, Antarctica.",
        "Data: Gorman, Williams and Fraser (2014), packaged by Horst, Hill and Gorman (2020). CC0.",
        words=Words(negatives="males", positives="females", unflagged="called male", flagged="called female"),
        extra_columns=("species", "sex", "bill_length_mm", "flipper_length_mm"),
    )


def zoo() -> Dataset:
    """Load animals, described by traits such as hair, eggs and number of legs.

    There are seven classes.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from edumetrics import datasets
    >>> zoo = datasets.zoo()
    >>> len(zoo), len(set(zoo.actual))
    (101, 7)
    """
    return Dataset(
        "zoo",
        "animals, each in one of seven classes.",
        "Data: Forsyth (1990), Zoo, UCI, doi:10.24432/C5R59V. CC BY 4.0.",
        words=None,
        extra_columns=("animal",),
    )


def example_file() -> Path:
    """Get a CSV file of predictions for the spam data, to use until you have a file of your own.

    Returns
    -------
    pathlib.Path

    Examples
    --------
    >>> from edumetrics import datasets
    >>> datasets.example_file().read_text().splitlines()[0]
    'mail,truth,logistic,naive_bayes,old_filter'
    """
    return DATA / "example.csv"


@dataclass(frozen=True, eq=False)
class WordRatings:
    ratings: NDArray[np.int64]
    """A row of ten ratings for each word. A column is not one person."""
    examples: dict[str, NDArray[np.int64]]
    """The rows of the few words whose spelling is included."""

    def __repr__(self) -> str:
        return (
            f"{len(self.ratings):,} words and symbols, each rated by ten people from −4 (most unpleasant) to 4.\n"
            "Data: Hutto and Gilbert (2014) and their raters, the VADER lexicon. MIT licence."
        )


def word_ratings() -> WordRatings:
    """Load ten people's ratings of how unpleasant or pleasant each of 7,520 English words and emoticons is.

    Returns
    -------
    WordRatings
        Its `ratings` has a row of ten values from −4 to 4 for each word. Its `examples` names ten of the words.

    Examples
    --------
    >>> from edumetrics import datasets
    >>> words = datasets.word_ratings()
    >>> words.ratings.shape, words.examples["cruel"][:4].tolist()
    ((7520, 10), [-2, -4, -1, -4])
    """
    table = np.loadtxt(DATA / "words.csv", str, delimiter=",", skiprows=1, encoding="utf-8")
    words, ratings = table[:, 0].tolist(), table[:, 1:].astype(np.int64)
    return WordRatings(ratings, {word: row for word, row in zip(words, ratings, strict=True) if word})
