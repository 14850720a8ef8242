"""An explorer, and the choice among its three views."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from rocdisc._errors import InputError
from rocdisc._files.writing import check_writable, write_whole
from rocdisc.widgets._controls import Control, ControlSet, State
from rocdisc.widgets._layers import bind_layers
from rocdisc.widgets._panels import Card, Plot
from rocdisc.widgets._scenes import Scene, bind_scenes, link_name
from rocdisc.widgets._shapes import EXTENT, Shape
from rocdisc.widgets._showing import Bundle, bundle_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Explorer:
    """Controls and panels. As the last line of a notebook cell, it shows itself.

    Parameters
    ----------
    title : str
        What the reader sees above it.
    controls : sequence of Slider, Player, Choice or Toggle
        What the reader can move.
    panels : sequence of Plot or Card
        Plots stand side by side where there is room, with the cards beneath them.
    caption : str
        What the picture shows. It is also the figure's text alternative.
    scenes : sequence of Scene
        Questions for a class. Each has a button, and a clicker steps through them.
    id : str, optional
        Its name in a link, such as "tilt-the-line". By default, the words of the title.
        With an id, the title can be reworded and old links still open.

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
        scenes: Sequence[Scene] = (),
        id: str | None = None,
    ) -> None:
        if not panels:
            raise InputError("An explorer needs at least one panel.")
        self.id = link_name(id, title)
        self.title = title
        self.caption = caption
        self._controls = ControlSet(controls)
        self._panels = tuple(panels)
        self._layers = bind_layers(self._panels, self._controls)
        self._scenes = bind_scenes(scenes, self._controls)
        self._current: State = self._controls.start  # the widget that moved last keeps this

    def figure(self, /, **values: Any) -> Figure:
        """Return a matplotlib figure, with the named controls moved to the given values.

        A slider takes the nearest value that it has.

        Parameters
        ----------
        **values
            Controls to move, by name.

        Returns
        -------
        matplotlib Figure
            The plots and the cards, as they print.
        """
        from rocdisc.widgets._figure import draw_figure

        return draw_figure(self, self._controls.state_at(values))

    def readouts(self, /, **values: Any) -> dict[str, str]:
        """Return the text on the cards, with controls moved as in `figure`.

        A table's cell has the key ``"row, column"``.

        Parameters
        ----------
        **values
            Controls to move, by name.

        Returns
        -------
        dict
            From each label to its text.
        """
        return self._readouts(self._controls.state_at(values))

    def save(
        self, path: str | os.PathLike[str], /, *, overwrite: bool = False, **values: Any
    ) -> Path:
        """Write the explorer as it now stands in Jupyter, with the named controls moved.

        A name that ends in ``.html`` gives one page that moves offline and fills the screen.
        One that ends in ``.svg``, ``.pdf`` or ``.png`` gives a figure.

        Parameters
        ----------
        path : str or Path
            The file to write.
        overwrite : bool
            Replace a file that exists.
        **values
            Controls to move, by name.

        Returns
        -------
        Path
            The file written.
        """
        from rocdisc.widgets._figure import draw_figure, file_of
        from rocdisc.widgets._hall import Group, hall_html
        from rocdisc.widgets._replay import replay_html

        kind = Path(path).suffix.lower().removeprefix(".")
        if kind not in ("html", "svg", "pdf", "png"):
            raise InputError(f"The name must end in .html, .svg, .pdf or .png; got {path}.")
        check_writable(Path(path), overwrite)
        state = self._controls.state_at(values, self._current)
        if kind != "html":
            return write_whole(path, file_of(draw_figure(self, state), kind), overwrite=overwrite)
        query = urlencode({name: self._controls.link_text(name, state) for name in state})
        page = hall_html(self.title, [Group(replay_html(self))], start=f"{self.id}?{query}")
        return write_whole(path, page, overwrite=overwrite)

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

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return bundle_of(self)
