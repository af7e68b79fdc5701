"""A lab with plain HTML controls and recorded frames, for the website and for `Lab.save`."""

from base64 import b64encode

from markupsafe import Markup

from edumetrics._assets import script, style_sheet
from edumetrics._frames.controls import Values
from edumetrics._frames.markup import lab_body, lab_picture
from edumetrics._frames.scene import Scene
from edumetrics._html import render
from edumetrics._offline.recording import Recording, record

# A form's field with one of these names would hide the form's own property from the script.
FORM_PROPERTIES = ("dataset", "elements", "item", "length", "matches", "popover")


def offline_page(scene: Scene, values: Values, title: str) -> str:
    """A whole page that holds the lab, its script and its frames."""
    recording = record(scene, values)
    return render(
        "lab/saved_page.html",
        title=title,
        lab=offline_lab(scene, recording, data_address(recording.data)),
        script=script("_offline/player.js"),
        style=style_sheet("_frames/lab.css"),
    )


def offline_lab(
    scene: Scene, recording: Recording, frames_address: str, wide: Scene | None = None, wide_frames_address: str = ""
) -> Markup:
    """The lab's own HTML. The script fetches the recording from `frames_address`.

    `wide` is the same lab with another layout, which takes the first one's place on a wide screen.
    """
    return render(
        "lab/offline.html",
        scene=scene,
        recording=recording,
        body=lab_body(scene, recording.start, recording.longest),
        wide_picture=wide and lab_picture(wide, wide.render(recording.start)),
        wide_frames_address=wide_frames_address,
        field_names={name: f"{name}_" if name in FORM_PROPERTIES else name for name in scene.controls},
        frames_address=frames_address,
        statuses_address=data_address(recording.statuses),
    )


def data_address(data: bytes) -> str:
    return f"data:application/gzip;base64,{b64encode(data).decode()}" if data else ""
