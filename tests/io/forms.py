"""Small files in the forms that other tools write. Each has four cases, on which the right AUC is 0.75."""

CASES = [(1, 0.9), (0, 0.7), (1, 0.4), (0, 0.1)]


def form(header, row, extras="abcd"):
    lines = [row.format(n=n + 1, y=y, p=p, x=x) for n, ((y, p), x) in enumerate(zip(CASES, extras, strict=True))]
    return "\n".join(filter(None, [header, *lines])) + "\n"


READ_QUIETLY = {
    "free text": form("text,truth,p", "{x},{y},{p}", ["he said 'no' twice", '"yes, please"', "x | 'y' | z", "ok"]),
    "line breaks": form("id,text,truth,p", '{n},"Dear all, {x}, hi\nit is 1,2,3,4\nby, me",{y},{p}'),
    "wide": form(",".join(f"x{n}" for n in range(400)) + ",truth,p", "0.12345678901234567," * 400 + "{y},{p}"),
    "SPSS": "truth,p\n1.00,.9\n.00,.7\n1.00,.4\n.00,.1\n",
    "twin columns": form("truth,p,p", "{y},{p},{p}"),
    "JSON Lines": form("", '{{"text": "{x}, \\"b\\"", "truth": {y}, "p": {p}}}'),
    "a long cell": form("text,truth,p", "{x},{y},{p}", ["x" * 200_000, "b", "c", "d"]),
    "a long essay": form("text,truth,p", "{x},{y},{p}", ["so on " * 40_000, "b", "c", "d"]),
    "NumPy's savetxt": form("# truth p", "{y} {p}"),
    "settings above": form("model,logistic\nthreshold,half\n\ntruth,p", "{y},{p}"),
    "aligned with spaces": form("truth   p", "{y}       {p}"),
    "a person called Max": form("who,truth,p", "{x},{y},{p}", ["Ana", "Bo", "Cy", "Max"]),
    "body weight": form("height,body_weight,truth,p", "1.7,{x},{y},{p}", [60, 72, 81, 66]),
    "size among features": form("age,size,truth,p", "50,{x},{y},{p}", [6, 7, 3, 6]),
    "equal weights": form("truth,p,weight", "{y},{p},1"),
    "a feature's weight, and folds": form("truth,p,birth_weight,fold_id", "{y},{p},{n},1"),
}
READ_WITH_A_WARNING = {
    "row numbers": form('"truth" "p"', '"{n}" {y} {p}'),
    "Row 6, summing up the others, was left out": form("who,truth,p", "{x},{y},{p}") + "Total,1,1\n",
    "3 rows summing up the others": form("truth,p", "{y},{p}") + "\nMean,0.5\nMin,0.1\nMax,0.9\n",
    "Row 4, repeating the header, was left out": "truth,p\n1,0.9\n0,0.7\ntruth,p\n1,0.4\n0,0.1\n",
}
TO_CONVERT = {
    "ARFF": form("% by hand\n@RELATION r\n@attribute truth {0,1}\n@attribute p numeric\n@data", "{y},{p}"),
    "Orange": form("truth\tp\n0 1\tcontinuous\nclass\tmeta", "{y}\t{p}"),
    "in the JSON": '{"truth": {"0": 1, "1": 0, "2": 1, "3": 0}, "p": {"0": 0.9, "1": 0.7, "2": 0.4, "3": 0.1}}',
    "split JSON": '{"columns": ["truth", "p"], "data": [[1, 0.9], [0, 0.7], [1, 0.4], [0, 0.1]]}',
    "JSON": "[" + form("", '{{"truth": {y}, "p": {p}}},').rstrip(",\n") + "]",
}
NO_HEADER = form("", "a{n},{y},{p}")
STRAY_QUOTES = 'note,truth,p\nok,1,0.9\n"5 inch,0,0.7\nok,1,0.4\n7 inch",0,0.1\nok,0,0.2\n'
UNSURE = "truth,guess\nyes,yes\nno,unsure\nyes,no\nno,no\n"
ANIMALS = "truth,guess\ncat,cat\ndog,fox\nfox,fox\ndog,dog\n"
# Each with what the workbench should show when it asks, and the answer.
ASKED_ABOUT = {
    "a prediction called Label": (
        form("churned,Label,Score", "{y},{x},{p}", [1, 1, 0, 0]),
        ["Which column holds the ground truth?", "churned: 1, 0", "Label: 1, 0"],
        {"actual": "churned", "scores": ("Score",)},
    ),
    "a feature like a score": (
        form("debt_ratio,y,probability", "{x},{y},{p}", [0.2, 0.8, 0.3, 0.6]),
        ["debt_ratio: 0.2, 0.8", "probability: 0.9, 0.7"],
        {"scores": ("probability",)},
    ),
    "both classes' scores": (
        form("y,p0,p1", "{y},{x},{p}", [0.1, 0.3, 0.6, 0.9]),
        ["p0: 0.1, 0.3", "p1: 0.9, 0.7"],
        {"scores": ("p1",)},
    ),
    "no header": (NO_HEADER, ["column 3: 0.9, 0.7"], {"scores": ("column 3",)}),
}
