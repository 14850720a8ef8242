"""Defining an explorer: what is refused, and what layers receive."""

import numpy as np
import pytest

from rocdisc import widgets as w

UNIT = w.Axis("x", 0, 1)
K = w.Slider("k", "K", [1, 2, 3])


def echo(k):
    return w.Readout("k", repr(k))


def explorer(controls=(K,), panel=None):
    return w.Explorer("Test", controls=controls, panels=[panel or w.Card(echo)])


def test_a_layer_gets_exactly_the_value_that_the_reader_sees():
    tenths = explorer([w.Slider("k", "K", np.arange(-0.3, 0.31, 0.1))])
    assert [tenths.readouts(k=k)["k"] for k in (-0.1, 0, 0.29)] == ["-0.1", "0.0", "0.3"]
    assert explorer([w.Slider("k", "K", [1e-9, 2e-9])]).readouts(k=2e-9) == {"k": "2e-09"}


@pytest.mark.parametrize(
    ("control", "start"),
    [
        (K, "2"),
        (w.Slider("k", "K", [1, 2, 3], start=3), "3"),
        (w.Player("k", "K", range(5)), "0"),
        (w.Choice("k", "K", ["a", "b"]), "'a'"),
        (w.Choice("k", "K", [0.5, 7], start=7), "7"),
        (w.Toggle("k", "K"), "False"),
        (w.Toggle("k", "K", start=True), "True"),
    ],
)
def test_where_controls_start(control, start):
    assert explorer([control]).readouts() == {"k": start}


def test_a_sliders_range_can_follow_another_control():
    controls = [
        w.Choice("unit", "Unit", [1, 100]),
        w.Slider("k", "K", lambda unit: [unit, 2 * unit]),
    ]
    assert explorer(controls).readouts(unit=100) == {"k": "200"}
    assert explorer(controls).readouts(unit=100, k=100) == {"k": "100"}


def test_a_large_grid_is_refused_by_name_before_anything_runs():
    def heavy(a, b, c):
        raise AssertionError("evaluated")

    controls = [w.Slider(name, name, range(1000)) for name in "abc"]
    with pytest.raises(ValueError, match=r"'heavy' has 1,000,000,000 states \(a: 1000 × b"):
        explorer(controls, w.Card(heavy))
    split = w.Card(lambda a: None, lambda b: None, lambda c: echo(c))
    assert explorer(controls, split).readouts(c=7) == {"k": "7"}


@pytest.mark.parametrize(
    ("define", "message"),
    [
        (lambda: explorer(panel=w.Card(lambda kk: None)), "'kk', which is not a control.*: k"),
        (lambda: explorer([K, w.Toggle("idle", "Idle")]), "No layer takes the control 'idle'"),
        (lambda: explorer([K, K]), "used only once"),
        (lambda: explorer([w.Slider("k", "K", [2, 1])]), "increasing numbers"),
        (lambda: explorer([w.Slider("k", "K", [1, np.inf])]), "increasing numbers"),
        (lambda: explorer([w.Slider("k", "K", [1, 2], start=9)]), "from 1 to 2"),
        (lambda: explorer([w.Choice("k", "K", ["a", "a"])]), "distinct options"),
        (lambda: explorer(["k"]), "A control is"),
        (lambda: explorer(panel=echo), "A panel is"),
        (lambda: explorer(panel=w.Card(w.Readout("a", "b"))), "must be a function"),
        (lambda: explorer(panel=w.Plot(echo, x=(0, 1), y=UNIT)), "must each be an Axis"),
        (lambda: explorer(panel=w.Plot(x=UNIT, y=UNIT, drag="c")), "drag='c' must name"),
        (lambda: w.Axis("x", 1, 1), "low < high"),
        (lambda: w.Axis("x", 0, 1, transform=np.log), "finite ends"),
        (lambda: explorer().readouts(j=1), "'j' is not a control"),
    ],
)
def test_a_faulty_definition_is_refused(define, message):
    with pytest.raises(ValueError, match=message):
        define()


@pytest.mark.parametrize(
    ("panel", "message"),
    [
        (w.Card(lambda k: 1 / (k - 2)), "'<lambda>' failed at k=2: ZeroDivisionError"),
        (w.Card(lambda k: w.Readout("k", k / 3)), "as text"),
        (w.Card(lambda k: w.Line(0, 0)), "a Card takes"),
        (w.Card(lambda k: w.Table(["a"], {"row": ["1", "2"]})), "needs 1 cells"),
        (w.Plot(echo, x=UNIT, y=UNIT), "'echo' failed.*a Plot takes"),
        (w.Plot(lambda k: w.Line([0, 1], [0, 1, 2]), x=UNIT, y=UNIT), "one length"),
        (w.Plot(lambda k: w.Line(0, 0, color="red"), x=UNIT, y=UNIT), "color must be one of"),
    ],
)
def test_a_failing_layer_is_named_with_its_state(panel, message):
    with pytest.raises(w.LayerError, match=message):
        explorer(panel=panel).figure()
