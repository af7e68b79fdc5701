PAIR = "'bad bad poor poor good good great great'.split(), 'bad poor poor good poor good good great'.split()"
KAPPA = "__import__('sklearn.metrics').metrics.cohen_kappa_score"
ANSWERS = {
    "17-news": {
        "divided by the cases": "6 / 4",
        "exact match": "1 / 4",
        "cases with an error": "3 / 4",
        "right decisions": "1 - 6 / 20",
        "extra topics only": "4 / 20",
        "missing topics only": "2 / 20",
    },
    "17-top": {
        "k ignored": "return np.mean(scores.argmax(axis=1) == columns)",
        "one too many": "return np.mean([np.sum(row > row[c]) <= k for row, c in zip(scores, columns)])",
        "lowest scores": "return np.mean([c in np.argsort(row)[:k] for row, c in zip(scores, columns)])",
        "only place k": "return np.mean(np.argsort(scores)[:, -k] == columns)",
    },
    "17-grades": {
        "a grade left out": f"{KAPPA}({PAIR}, labels=['bad', 'poor', 'good', 'great'], weights='quadratic')",
        "alphabetical order": f"{KAPPA}({PAIR}, weights='quadratic')",
        "linear": f"{KAPPA}({PAIR}, labels=['bad', 'poor', 'fair', 'good', 'great'], weights='linear')",
        "no penalties": f"{KAPPA}({PAIR})",
    },
}
