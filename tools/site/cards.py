"""A chapter's labs as HTML, with their recorded frames in files beside the page."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from edumetrics._frames.scene import Frame
from edumetrics._offline.page import offline_lab
from edumetrics._offline.recording import State, record
from edumetrics.labs import Lab
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.reports import Workbench
from tools.site.gallery import ChapterLabs
from tools.site.markup import render

REPORT_ADDRESS = "downloads/report.html"
DRAWN: dict[str, dict[State, Frame]] = {}


def item_in(cell: Any) -> str:
    """The name of the guess, goal, exercise or question that a cell shows, if any."""
    found = cell.cell_type == "code" and re.search(r'practice\.(?!drill)\w+\("([^"]+)"', cell.source)
    return found[1] if found else ""


def lab_card(lab: Lab, site: Path) -> Markup:
    """The lab in its layout for a phone, and in the notebook's layout for a wide screen."""
    phone = lab.with_max_width(PHONE_WIDTH)
    recording, wide_recording = (record(each.scene, phone.values, frames_drawn_for(each)) for each in (phone, lab))
    if recording.coarse:
        raise ValueError(f"The lab with {recording.coarse} has too many states to store. Give it a JsRenderer.")
    address, wide_address = (write_frames(each.data, site) for each in (recording, wide_recording))
    return offline_lab(phone.scene, recording, address, lab.scene, wide_address)


def frames_drawn_for(lab: Lab) -> dict[State, Frame]:
    """A goal often uses a lab from earlier in its chapter. The same controls and first frame show that it does."""
    first = lab.scene.render(lab.scene.start)
    return DRAWN.setdefault(repr((lab.scene.controls, first.panels, first.summary)), {})


def write_frames(frames: bytes, site: Path) -> str:
    """Returns the file's address. It is named after its contents, so a lab and its goal share one."""
    address = f"frames/{sha256(frames).hexdigest()[:12]}.frames"
    (site / address).write_bytes(frames)
    return address


def labs_of_each_model(workbench: Workbench) -> dict[str, Lab]:
    labs = {}
    for model in workbench.model.options:
        workbench.model.value = model
        assert workbench.lab
        labs[model] = workbench.lab
    return labs


def workbench_card(workbench: Workbench, settings: Any, chapter_labs: ChapterLabs) -> Markup:
    """`settings` come from the cell's metadata, and say which report to offer."""
    site = chapter_labs.site
    labs = {
        model: chapter_labs.add(lab, lab_card(lab, site), model) for model, lab in labs_of_each_model(workbench).items()
    }
    workbench.model.value, workbench.fp_cost.value = settings.model, settings.fp_cost
    assert workbench.lab
    workbench.lab.controls["threshold"].value = settings.threshold
    (site / REPORT_ADDRESS).write_text(workbench.report.html, encoding="utf-8")
    return render("workbench.html", labs=labs, settings=settings, report_address=REPORT_ADDRESS)
