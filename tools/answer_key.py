"""Write docs/answer-key.md from the same source as the checks."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.exercises import Exercise, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Question

KEY = Path(__file__).parent.parent / "docs" / "answer-key.md"


def entry(name: str, item: object) -> Iterator[str]:
    if isinstance(item, Guess):
        yield f"**Guess `{name}`.** {item.question}"
        yield f"{item.truth:,} out of {item.out_of:,}. {item.reason}"
    elif isinstance(item, Goal):
        yield f"**Goal `{name}`.** {item.task}"
        yield f"Set {', '.join(f'{control} to {value}' for control, value in item.solution.items())}. {item.lesson}"
    elif isinstance(item, Question):
        yield f"**Quiz `{name}`.** {item.question}"
        yield from (f"{letter}: {each.text}. {each.why}" for letter, each in item.lettered.items() if each.right)
    elif isinstance(item, Exercise):
        yield f"**Exercise `{name}`.** {item.task}"
        if isinstance(item, FunctionExercise):
            yield f"```python\n{inspect.getsource(item.right)}```"
        else:
            answer = f"{item.right:.{item.places}f}" if isinstance(item, NumberExercise) else item.right
            yield f"`{answer}`. {item.lesson}"
        yield f"Mistakes recognised: {'; '.join(mistake.name for mistake in item.mistakes)}."


def answer_key() -> str:
    blocks = ["# Answer key", "`make key` writes this page from `edumetrics/practice/content/`. Edit it there."]
    for chapter in CHAPTERS:
        blocks.append(f"## Chapter {chapter}")
        blocks += [block for name, item in items_of(chapter).items() for block in entry(name, item)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    KEY.write_text(answer_key(), encoding="utf-8")
