ROWS = "np.full(200, True), (np.arange(8) < np.repeat([8, 7, 2, 0], [15, 4, 2, 4])[:, None]).ravel()"
ANSWERS = {
    "16-bank": {
        "no weights": "90 / (90 + 6)",
        "recall": "90 / 120",
        "weight on the frauds": "4500 / 4506",
        "only FP in the denominator": "90 / (50 * 6)",
    },
    "16-accuracy": {
        "no weights": "return np.mean(actual == predicted)",
        "divided by the rows": "return weights[actual == predicted].sum() / len(actual)",
        "not divided": "return np.sum(weights * (actual == predicted))",
        "true positives only": "return weights[actual & predicted].sum() / weights.sum()",
    },
    "16-photos": {
        "clusters ignored": f"Confusion.from_labels({ROWS}).interval('recall').low",
        "the estimate": "152 / 200",
        "the high end": f"Confusion.from_labels({ROWS}, clusters=np.repeat(np.arange(25), 8)).interval('recall').high",
    },
}
