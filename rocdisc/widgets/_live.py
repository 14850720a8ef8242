"""The Jupyter view: ipywidgets controls, and an anywidget that draws what the kernel computes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets

from rocdisc.widgets._assets import live_script, stylesheet
from rocdisc.widgets._controls import Choice, Control, Player, State, Toggle
from rocdisc.widgets._layers import LayerError
from rocdisc.widgets._shapes import Shape

if TYPE_CHECKING:
    from rocdisc.widgets._explorer import Explorer


class _Picture(anywidget.AnyWidget):
    _esm = live_script()
    _css = stylesheet()
    scene = traitlets.Dict().tag(sync=True)
    frame: Any = traitlets.List().tag(sync=True)
    # A trait, unlike a message, is merged while the kernel is busy, so a fast drag builds no queue.
    dragged = traitlets.Dict().tag(sync=True)


def _label(text: str, css_class: str) -> ipywidgets.Label:
    return ipywidgets.Label(text).add_class(css_class)


def _button(text: str, tooltip: str, action: Any) -> ipywidgets.Button:
    button = ipywidgets.Button(description=text, tooltip=tooltip, layout={"width": "auto"})
    button.on_click(lambda _: action())
    return button


class LiveExplorer(ipywidgets.VBox):
    """One showing of an explorer, with its own state."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._controls = explorer._controls
        self._drawn: dict[int, tuple[tuple[int, ...], list[Shape]]] = {}
        self._resetting = False
        self.inputs: dict[str, Any] = {}
        self.value_labels: dict[str, ipywidgets.Label] = {}
        self.players: list[ipywidgets.Play] = []
        self.picture = _Picture(scene=explorer._layout())
        self.picture.observe(self._follow_drag, "dragged")
        self.reset_button = _button("Reset", "Put every control back", self.reset)

        rows = [self._row(control) for control in self._controls.by_name.values()]
        heading = [_label(explorer.title, "rd-title"), *([self.reset_button] if rows else [])]
        super().__init__(
            [
                ipywidgets.HBox(heading).add_class("rd-heading"),
                ipywidgets.Box(rows).add_class("rd-controls"),
                self.picture,
            ]
        )
        self.add_class("rocdisc-explorer")
        self._redraw()

    def _row(self, control: Control) -> ipywidgets.Widget:
        name, label = control.name, control.label
        start, last = self._controls.start[name], self._controls.sizes[name] - 1
        if isinstance(control, Toggle):
            parts = [ipywidgets.Checkbox(bool(start), description=label, indent=False)]
        elif isinstance(control, Choice):
            texts = self._controls.stops(name, self._controls.start).texts
            options = [(text, position) for position, text in enumerate(texts)]
            parts = [ipywidgets.Dropdown(options=options, value=start, description=label)]
        else:
            # The slider holds a position, since its values may follow another control.
            self.value_labels[name] = _label("", "rd-value")
            slider = ipywidgets.IntSlider(start, 0, last, description=label, readout=False)
            parts = [slider, self.value_labels[name]]
        self.inputs[name] = parts[0]
        parts[0].observe(self._redraw, "value")
        if isinstance(control, Player):
            parts += self._transport(parts[0], control.interval)
        return ipywidgets.HBox(parts).add_class("rd-control").add_class(f"rd-{control._kind}")

    def _transport(self, slider: ipywidgets.IntSlider, interval: float) -> list[ipywidgets.Widget]:
        play = ipywidgets.Play(
            value=slider.value, max=slider.max, interval=int(1000 * interval), show_repeat=False
        )
        ipywidgets.jslink((slider, "value"), (play, "value"))
        self.players.append(play)

        def step(by: int) -> None:
            play.playing = False
            slider.value += by

        return [
            _button("Back", "One step back", lambda: step(-1)),
            _button("Next", "One step forward", lambda: step(1)),
            play,
        ]

    def reset(self) -> None:
        """Put every control back, and draw once."""
        self._resetting = True
        for play in self.players:
            play.playing = False
        for name, widget in self.inputs.items():
            widget.value = type(widget.value)(self._controls.start[name])
        self._resetting = False
        self._redraw()

    def _follow_drag(self, change: Any) -> None:
        self.inputs[change.new["control"]].value = change.new["position"]

    def _redraw(self, _: Any = None) -> None:
        if self._resetting:
            return
        state = {name: int(widget.value) for name, widget in self.inputs.items()}
        frame = [self._shapes(index, state) for index in range(len(self._explorer._layers))]
        self.picture.frame = frame
        for shape in (shape for shapes in frame for shape in shapes if shape["kind"] == "value"):
            self.value_labels[shape["control"]].value = shape["text"]

    def _shapes(self, index: int, state: State) -> list[Shape]:
        """Evaluate a layer, unless none of its controls has moved."""
        layer = self._explorer._layers[index]
        key = tuple(state[name] for name in layer.depends_on)
        if index not in self._drawn or self._drawn[index][0] != key:
            try:
                shapes = layer.shapes(state)
            except LayerError as error:  # an exception in a callback would vanish into the log
                shapes = [{"kind": "error", "message": str(error)}]
            self._drawn[index] = key, shapes
        return self._drawn[index][1]
