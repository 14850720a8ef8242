"""An explorer, and the choice among its three views."""

from __future__ import annotations

import base64
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rocdisc.widgets._controls import Control, ControlSet, State
from rocdisc.widgets._layers import LayerError, bind_layers
from rocdisc.widgets._panels import Card, Plot
from rocdisc.widgets._shapes import EXTENT, Shape

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The book's build sets this, so that its kernels emit the replayed view in place of the widget.
STATIC_SITE_VARIABLE = "ROCDISC_STATIC_SITE"


class Explorer:
    """Controls and panels. As the last line of a notebook cell, it shows itself.

    Parameters
    ----------
    title : str
    controls : sequence of Slider, Player, Choice or Toggle
    panels : sequence of Plot or Card
        Plots stand side by side where there is room, with the cards beneath them.
    caption : str
        What the picture shows. It is also the figure's text alternative.

    Raises
    ------
    ValueError
        If a layer names no control of this explorer, if a control is unused, or if one layer's
        controls have more than 50,000 combinations of values.
    """

    def __init__(
        self,
        title: str,
        *,
        controls: Sequence[Control] = (),
        panels: Sequence[Plot | Card],
        caption: str = "",
    ) -> None:
        if not panels:
            raise ValueError("An explorer needs at least one panel.")
        self.title = title
        self.caption = caption
        self._controls = ControlSet(controls)
        self._panels = tuple(panels)
        self._layers = bind_layers(self._panels, self._controls)

    def figure(self, /, **values: Any) -> Figure:
        """Return a matplotlib figure, with the named controls moved to the given values.

        A slider takes the nearest value that it has.
        """
        from rocdisc.widgets._figure import draw_figure

        return draw_figure(self, self._controls.state_at(values))

    def readouts(self, /, **values: Any) -> dict[str, str]:
        """Return the text on the cards, with controls moved as in `figure`.

        A table's cell has the key ``"row, column"``.
        """
        return self._readouts(self._controls.state_at(values))

    def _readouts(self, state: State) -> dict[str, str]:
        texts = {}
        for shape in self._card_shapes(state):
            if shape["kind"] == "readout":
                texts[shape["label"]] = shape["value"]
                continue
            for heading, *cells in shape["rows"]:
                for column, cell in zip(shape["columns"], cells, strict=True):
                    texts[f"{heading}, {column}"] = cell
        return texts

    def _panel_shapes(self, index: int, state: State) -> list[Shape]:
        return [s for layer in self._layers if layer.panel == index for s in layer.shapes(state)]

    def _card_shapes(self, state: State) -> list[Shape]:
        cards = [index for index, panel in enumerate(self._panels) if isinstance(panel, Card)]
        return [shape for index in cards for shape in self._panel_shapes(index, state)]

    def _settings(self, state: State) -> list[str]:
        controls = self._controls
        return [f"{c.label}: {controls.text(name, state)}" for name, c in controls.by_name.items()]

    def _layout(self) -> dict[str, Any]:
        """Return what the browser needs before it can draw any state."""
        return {
            "title": self.title,
            "caption": self.caption,
            "extent": EXTENT,
            "panels": [
                {"kind": "plot", "title": panel.title, "square": bool(panel.square)}
                if isinstance(panel, Plot)
                else {"kind": "card"}
                for panel in self._panels
            ],
            "layerPanels": [layer.panel for layer in self._layers],
        }

    def __repr__(self) -> str:
        return f"<Explorer {self.title!r}>"

    def _summary(self) -> str:
        """Return the starting numbers as text, which nbval compares; it skips images."""
        start = self._controls.start
        readouts = [f"{label} = {text}" for label, text in self._readouts(start).items()]
        return "\n  ".join([f"Explorer: {self.title}", *self._settings(start), *readouts])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from rocdisc.widgets._figure import PIXELS_PER_INCH, png_of

        if os.environ.get(STATIC_SITE_VARIABLE):
            from rocdisc.widgets._replay import replay_html

            return {"text/html": replay_html(self), "text/plain": self._summary()}, {}

        from IPython.display import display

        from rocdisc.widgets._live import LiveExplorer

        widget = LiveExplorer(self)
        try:
            figure = self.figure()
        except LayerError:
            display(widget)  # it shows the message, and other states may still work
            raise
        bundle = widget._repr_mimebundle_() | {
            "image/png": base64.b64encode(png_of(figure)).decode(),
            "text/plain": self._summary(),
        }
        width = round(figure.get_figwidth() * PIXELS_PER_INCH)
        return bundle, {"image/png": {"width": width, "alt": self.caption or self.title}}
