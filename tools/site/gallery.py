"""Each lab's name and its own page, and the gallery that lists them all."""

import inspect
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from edumetrics._frames.controls import Control, Switch
from edumetrics._frames.svg import framed
from edumetrics.labs import Lab
from edumetrics.plots.page import PHONE_WIDTH
from tools.site.markup import render


class Entry(NamedTuple):
    name: str
    """Such as 04-threshold. Links and embeds use it, so it must not change between releases."""
    chapter: str
    title: str
    description: str


@dataclass
class ChapterLabs:
    """Collects a chapter's labs while its page is written. `headings` are those that the page has so far."""

    site: Path
    chapter: str
    headings: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def add(self, lab: Lab, card: Markup, model: str = "") -> Markup:
        """Write the lab's own page and its thumbnail, and return `card` ready to be linked to."""
        self.entries.append(entry := self.entry_for(lab, model))
        shared = shared_card(lab, card, entry)
        page = self.site / "embed" / f"{entry.name}.html"
        page.write_text(render("embed.html", entry=entry, lab=shared), encoding="utf-8")
        page.with_suffix(".svg").write_text(thumbnail(lab), encoding="utf-8")
        return shared

    def entry_for(self, lab: Lab, model: str = "") -> Entry:
        """`model` tells the workbench's labs apart."""
        chapter_title, section = (heading.rpartition(" · ")[2] for heading in (self.headings[0], self.headings[-1]))
        if lab.scene.goal:
            name, title, description = "goal", f"Goal: {chapter_title}", lab.scene.goal.task
        elif model:
            name, title, description = model, f"{section}: {model}", "Move the threshold, and see the model's errors."
        else:
            assert isinstance(lab._repeat_call, partial), "A chapter's lab function needs @resizable."
            function = lab._repeat_call.func
            name, title, description = function.__name__, section, (inspect.getdoc(function) or "").split("\n")[0]
        return Entry(self.unused(f"{self.chapter[:2]}-{name.replace('_', '-')}"), self.chapter, title, description)

    def unused(self, name: str) -> str:
        """A chapter's second lab of the same kind gets "-2" after its name."""
        taken = {entry.name for entry in self.entries}
        names = (name if number == 1 else f"{name}-{number}" for number in count(1))
        return next(each for each in names if each not in taken)


def shared_card(lab: Lab, card: Markup, entry: Entry) -> Markup:
    controls = [control_in_links(name, control) for name, control in lab.scene.controls.items()]
    return render("shared_lab.html", lab=card, entry=entry, controls=controls)


def control_in_links(name: str, control: Control) -> dict[str, Any]:
    """A link names a switch's option by its value if that is a word, and otherwise by its button's text."""
    if not isinstance(control, Switch):
        return {"name": name}
    words = [value if isinstance(value, str) else text for text, value in control.options.items()]
    return {"name": name, "options": words}


def thumbnail(lab: Lab) -> str:
    """The lab's largest panel, as an SVG file."""
    scene = lab.with_max_width(PHONE_WIDTH).scene
    panels = zip(scene.render(scene.start).panels, scene.page.boxes, strict=True)
    layers, box = max(panels, key=lambda panel: panel[1].width * panel[1].height)
    svg = str(framed(layers.still + layers.moving, box, layers.description))
    return svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
