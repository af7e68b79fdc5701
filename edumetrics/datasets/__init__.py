"""The course's data. Everything ships in the package, and nothing is downloaded."""

from edumetrics.datasets.bundled import Dataset, cancer, example_file, heart, penguins, spam, word_ratings, zoo
from edumetrics.datasets.invented import simulated, ten_people, twenty_people

__all__ = [
    "Dataset",
    "cancer",
    "example_file",
    "heart",
    "penguins",
    "simulated",
    "spam",
    "ten_people",
    "twenty_people",
    "word_ratings",
    "zoo",
]
