"""A reader's refusal, shown as a question under the field that answers it."""

from typing import Any

import ipywidgets as widgets

from edumetrics._checks import OptionNeededError
from edumetrics._html import note
from edumetrics.io.selection import TO_IGNORE_CLUSTERS

# What to do on screen, in place of each argument that a reader would ask for.
ADVICE = {
    "separator": "If the cells are divided wrongly, choose the mark under “Separator”.",
    "decimal": "Choose the right one under “Decimal mark”.",
    "sheet": "Type its name under “Sheet”.",
    "encoding": "If it is text, type the name of its encoding under “Encoding”.",
    "header": "Or, to leave out the rows above it, choose “Column names” under “First row”.",
    "drop_missing": "Correct them, or tick “Leave out rows with missing values”.",
    "other_answers": "Choose what to do with them under “Other answers”.",
    "positive": "Choose a class under “Positive class”.",
    "predicted": "If they are labels, choose that column under “Predicted class”.",
    "scores": "Set “Predicted class” to “None”, and choose that column under “Scores”.",
    "counts": "Under “Counts”, choose the column of counts, or “None” if each row is one case.",
    "weights": "Under “Weights”, choose the column of weights, or “None” if the file has no weights.",
    "clusters": "Under “Clusters”, choose the column of subjects, or “None” if the rows are independent.",
    "between": "Choose the right mark under “Labels in a cell”.",
    "class_scores": "Choose a different column for each class.",
    "order": "Correct the list under “Order of classes”, or leave it empty.",
    "fp_cost": "Set at least one cost above 0.",
}
CHOOSE_AN_ANSWER = "Choose an answer in the menu above, or correct the file and open it again."
CORRECT_THE_FILE = "Choose another column, or correct the file and open it again."


def on_screen(reader_note: str) -> str:
    """A reader's note, with the menu in place of the argument."""
    return reader_note.replace(TO_IGNORE_CLUSTERS, "If the rows are independent, choose “None” under “Clusters”.")


class Questions:
    """Holds a place under each field. The places are empty, apart from the one with the present question."""

    def __init__(self) -> None:
        self._places: dict[str, Any] = {}

    def under(self, field: Any, option: str) -> Any:
        """The field, with the place for questions about a reader's argument."""
        self._places[option] = widgets.HTML(layout={"display": "none"})
        return widgets.VBox([field, self._places[option]])

    def ask(self, error: OptionNeededError) -> None:
        advice = ADVICE.get(error.option, CHOOSE_AN_ANSWER if error.choices else CORRECT_THE_FILE)
        if error.option == "drop_missing" and error.choices:
            advice += " If it is a real class, say so under “Classes”."
        if "multilabel" in error.problem:
            advice = (
                "If a case can have several labels, say so under “Labels in a cell”. If not, answer under “Classes”."
            )
        place = self._places[error.option]
        place.value = note("Question.", tone="wrong", lines=[f"{error.problem} {advice}"], alert=True)
        place.layout.display = None

    def clear(self) -> None:
        for place in self._places.values():
            if place.value:
                place.value, place.layout.display = "", "none"
