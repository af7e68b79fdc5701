"""Simulated results of an app that recognises photos."""

import numpy as np

from edumetrics.metrics import MulticlassScores, MultilabelConfusion

BIRDS = ["sparrow", "pigeon", "crow", "gull", "duck", "starling", "robin", "swallow", "finch", "heron", "owl", "eagle"]


def bird_photos() -> MulticlassScores:
    """Simulate a model's probabilities for 1,000 photos, each of one of 12 kinds of bird.

    Returns
    -------
    MulticlassScores
        The birds are listed from the most common to the rarest. The probabilities are calibrated.

    Examples
    --------
    >>> from edumetrics import datasets
    >>> datasets.bird_photos().probabilities.shape
    (1000, 12)
    """
    random, shares = np.random.default_rng(1), 1 / np.arange(2, 2 + len(BIRDS))
    actual = random.choice(len(BIRDS), 1000, p=shares / shares.sum())
    clearness = np.tile([1.2, 1.5, 2.1, 1.8], 3)  # some birds are easier to recognise than others
    evidence = random.normal(size=(1000, len(BIRDS))) + clearness * np.eye(len(BIRDS))[actual]
    odds = shares * np.exp(clearness * evidence - clearness**2 / 2)  # Bayes' rule
    return MulticlassScores(np.take(BIRDS, actual), odds / odds.sum(axis=1, keepdims=True), BIRDS)


def photo_tags() -> MultilabelConfusion:
    """Simulate a model that adds any of 40 tags to each of 2,000 photos.

    Returns
    -------
    MultilabelConfusion
        The tags are numbered from the most common to the rarest. Each has a precision and a recall of about 0.7.

    Examples
    --------
    >>> from edumetrics import datasets
    >>> datasets.photo_tags().actual.shape
    (2000, 40)
    """
    random, tags = np.random.default_rng(0), np.arange(1, 41)
    prevalences = 0.5 / tags**0.7
    actual = random.random((2000, len(tags))) < prevalences
    chance_of_tag = np.where(actual, 0.7, 0.3 * prevalences / (1 - prevalences))
    return MultilabelConfusion.from_labels(actual, random.random(actual.shape) < chance_of_tag, tags)
