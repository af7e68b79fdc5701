COUNTS = "flagged = scores >= threshold; fp = sum(flagged & ~actual); fn = sum(~flagged & actual); n = len(actual)"


def bill(model, chosen_on, reported_on):
    threshold = f"spam.scores({model}, part='{chosen_on}').cheapest_threshold(12, 1)"
    return f"spam.scores({model}, part='{reported_on}').at({threshold}).total_cost(fp_cost=12, fn_cost=1)"


ANSWERS = {
    "08-factory": {
        "the total": "40 * 4 + 6 * 50",
        "prices swapped": "(40 * 50 + 6 * 4) / 500",
        "per mistake": "(40 * 4 + 6 * 50) / (40 + 6)",
        "every scrapped part": "((40 + 34) * 4 + 6 * 50) / 500",
        "no prices": "0.09",
    },
    "08-expected": {
        "the total": f"{COUNTS}; return fp * fp_cost + fn * fn_cost",
        "prices swapped": f"{COUNTS}; return (fp * fn_cost + fn * fp_cost) / n",
        "every alarm charged": f"{COUNTS}; return (sum(flagged) * fp_cost + fn * fn_cost) / n",
        "rates for counts": f"{COUNTS}; return fp / sum(~actual) * fp_cost + fn / sum(actual) * fn_cost",
        "strictly above": f"{COUNTS.replace('>=', '>')}; return (fp * fp_cost + fn * fn_cost) / n",
    },
    "08-choose": {
        "reported on validation": f"min({bill('name', 'validation', 'validation')} for name in names)",
        "threshold chosen on test": bill("'tree'", "test", "test"),
        "all chosen on test": f"min({bill('name', 'test', 'test')} for name in names)",
        "model chosen on test": f"min({bill('name', 'validation', 'test')} for name in names)",
        "one model only": bill("'logistic'", "validation", "test"),
    },
}
