"""The course's data. Everything ships in the package, and nothing is downloaded."""

from edumetrics.datasets.bundled import Dataset, cancer, example_file, heart, penguins, spam, word_ratings, zoo
from edumetrics.datasets.invented import simulated, ten_people, twenty_people
from edumetrics.datasets.photos import bird_photos, photo_tags

__all__ = [
    "Dataset",
    "bird_photos",
    "cancer",
    "example_file",
    "heart",
    "penguins",
    "photo_tags",
    "simulated",
    "spam",
    "ten_people",
    "twenty_people",
    "word_ratings",
    "zoo",
]
