"""Print the coverage in every setting, and then the table for docs/intervals.md. Words narrow the run to some rows."""

import sys
from itertools import chain

from tools.coverage.sampling_settings import sampling_settings
from tools.coverage.settings import Result, all_settings


def span(results: list[Result]) -> str:
    measured = [each.coverage for each in results if each.withheld < 1]
    if not measured:
        return ""
    low, high = f"{min(measured):.0%}", f"{max(measured):.0%}"
    return low if low == high else f"{low} to {high}"


def main(words: list[str]) -> None:
    table = [
        "| Interval | Settings | Coverage | Coverage, ordinary | Withheld | Withheld, ordinary |",
        "|:--|--:|--:|--:|--:|--:|",
    ]
    for name, settings in chain(all_settings(), sampling_settings()):
        if not all(word in name for word in words):
            continue
        results: list[Result] = []
        ordinary: list[Result] = []
        for setting in settings:
            for metric, result in setting.run().items():
                figures = f"covers {result.coverage:6.1%}  withheld {result.withheld:4.0%}"
                print(f"{figures}  {name}: {setting.description} ({metric})", flush=True)
                results.append(result)
                if setting.is_ordinary:
                    ordinary.append(result)
        withheld = [f"{sum(r.withheld for r in each) / len(each):.0%}" if each else "" for each in (results, ordinary)]
        table.append("| " + " | ".join([name, str(len(settings)), span(results), span(ordinary), *withheld]) + " |")
    print("", *table, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
