"""What a plot function returns, and how it shows itself in a notebook."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, Self, cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from edumetrics._html import render


@dataclass(eq=False, repr=False)
class Drawing:
    """A picture on some axes."""

    ax: Axes
    description: str
    """What the picture shows, for a reader who cannot see it."""
    moving: dict[str, Any] = field(default_factory=dict)
    """The artists that `show` changes, by name."""
    show: Callable[..., None] = lambda: None
    """Moves those artists to a new state, without drawing the rest again."""
    _repeat_call: Callable[..., "Drawing"] | None = field(default=None, init=False)

    def with_max_width(self, max_width: float) -> "Drawing":
        """The plot drawn again on a narrower figure, or this drawing if it fits or no plot function made it."""
        if self._repeat_call is None or self.figure.get_figwidth() <= max_width / 72:
            return self
        return self._repeat_call(ax=None, max_width=max_width)

    def moved_by(self, show: Callable[..., None], *start: object) -> Self:
        """For a drawing whose description moves too: adopt `show`, and show the first state."""
        self.show = show
        show(*start)
        return self

    @property
    def figure(self) -> Figure:
        return cast(Figure, self.ax.get_figure(root=True))

    @property
    def alternative_text(self) -> str:
        """The description, after the title if that is what moves and makes the point."""
        title = self.moving["title"].get_text() if "title" in self.moving else ""
        return self.description if title in self.description else f"{title}. {self.description}"

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        shown_by_pyplot = self.figure.canvas.manager is not None
        return {} if shown_by_pyplot else png_bundle(self.figure, self.alternative_text)


def png_bundle(figure: Figure, description: str) -> dict[str, str]:
    """The figure as a PNG, and again in HTML, which unlike a bare image can carry alternative text."""
    full_colour, compact = BytesIO(), BytesIO()
    figure.savefig(full_colour, format="png", dpi=144, pil_kwargs={"compress_level": 0})
    Image.open(full_colour).convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE).save(compact, format="png")
    return as_image(compact.getvalue(), round(figure.get_figwidth() * 96), description)


def as_image(content: bytes, width: int, description: str) -> dict[str, str]:
    png = b64encode(content).decode()
    return {"image/png": png, "text/html": render("image.html", png=png, width=width, description=description)}
