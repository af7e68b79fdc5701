"""The kernel's side of a lab: what it answers when the picture asks for frames."""

import re
import subprocess
import sys
from pathlib import Path
from threading import Thread

import edumetrics
from edumetrics import labs, practice
from edumetrics._notebook import running_cell
from tests.labs.moves import texts


def ask(lab, states, kind="now", milliseconds=1e6, stills=()):
    picture, sent = lab.widget.children[-1], []
    picture.send = sent.append
    request = {"view": 1, "kind": kind, "states": states, "milliseconds": milliseconds, "stills": list(stills)}
    picture._handle_custom_msg(request, [])
    return sent[0]


def test_fetching_ahead_changes_nothing_and_reaches_no_goal():
    card = practice.goal("11-flatter")
    lab, figure = card.lab, card.lab.figure

    def seen():
        return lab.values, lab.summary, figure.axes, [texts(each) for each in lab.drawings.values()], card.reached

    before = seen()
    frames = ask(lab, [[0, 1], [card.goal.solution["reptiles"], 1]], "ahead")["frames"]
    assert ["Goal reached" in frame["goal"] for frame in frames] == [False, True]
    assert seen() == before


def test_a_batch_ends_when_its_time_is_up_but_holds_a_frame():
    lab = labs.sorting()
    assert [frame["state"] for frame in ask(lab, [[2], [3], [4]], milliseconds=0)["frames"]] == [[2]]
    assert len(ask(lab, [[2], [3], [4]])["frames"]) == 3


def test_a_still_layer_is_sent_once():
    lab = labs.layouts()
    first = ask(lab, [[0, 0, 0]])
    second = ask(lab, [[1, 0, 0]], stills=first["stills"])
    assert (len(first["stills"]), len(second["stills"])) == (2, 1)
    assert [panel["still"] for panel in second["frames"][0]["panels"]] == [
        next(iter(first["stills"])),
        *second["stills"],
    ]


def test_beside_a_running_cell_only_the_needed_frame_is_drawn():
    lab, replies = labs.sorting(), []
    running_cell.before_cell()
    try:
        helper = Thread(target=lambda: replies.extend(ask(lab, [[5]], kind) for kind in ("ahead", "now")))
        helper.start()
        helper.join()
    finally:
        running_cell.running.clear()
    assert [len(reply["frames"]) for reply in replies] == [0, 1]


def test_an_error_in_an_update_is_sent_and_kept_until_it_clears():
    lab = labs.sorting()
    working = lab.scene.update
    lab.scene.update = lambda people: 1 / 0 if people == 5 else working(people=people)
    broken, whole = ask(lab, [[5], [6]], "ahead")["frames"]
    assert ("ZeroDivisionError" in broken["error"], "error" in whole, lab.error) == (True, False, None)
    lab.controls["people"].value = 5
    assert isinstance(lab.error, ZeroDivisionError)
    assert "ZeroDivisionError" in lab.summary
    lab.controls["people"].value = 6
    assert (lab.error, lab.summary) == (None, whole["summary"])


def test_on_colab_a_lab_and_a_guess_carry_the_metadata_that_it_needs(monkeypatch):
    needed = {"application/vnd.jupyter.widget-view+json": {"colab": {"custom_widget_manager": {"url": "manager"}}}}
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: needed)
    for shown in (labs.sorting(), practice.guess("05-winner")):
        data, metadata = shown._repr_mimebundle_()
        assert (data[next(iter(needed))]["model_id"], metadata) == (shown.widget.model_id, needed)


def test_a_lab_is_drawn_and_saved_without_widgets(tmp_path):
    script = "import sys; from edumetrics import labs; labs.sorting().save(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert {"matplotlib", "ipywidgets", "anywidget"} & set(loaded.stdout.split()) == {"matplotlib"}


def test_only_the_notebook_layer_and_the_workbench_import_widgets():
    sources = {path: path.read_text(encoding="utf-8") for path in Path(edumetrics.__file__).parent.rglob("*.py")}
    users = [path for path, text in sources.items() if re.search(r"(import|from) (ipywidgets|anywidget)", text)]
    assert {path.parent.name for path in users} == {"_notebook", "workbench"}
