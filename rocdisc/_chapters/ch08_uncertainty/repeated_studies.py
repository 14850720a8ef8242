"""Chapter 8's explorer, "Forty studies, forty intervals"."""

from __future__ import annotations

import numpy as np
from scipy import stats

from rocdisc import widgets as w

_TRUTH = 0.7
_N_STUDIES = 40
_SCENES = [
    w.Scene(
        "Larger studies",
        "Each study grows from 25 ill people to 400. Will more of the intervals contain the truth?",
        "No, it is still 95%. The estimates come closer, and the intervals shrink to match.",
        {"n": 400},
        id="larger-studies",
    ),
    w.Scene(
        "Tiny studies",
        "A study of five ill people finds all five. What is its interval?",
        "The single point 1, which misses. Only 80% of such small studies reach the truth.",
        {"n": 5},
        id="tiny-studies",
    ),
]


def _margin(share: np.ndarray, n: int) -> np.ndarray:
    return 1.96 * np.sqrt(share * (1 - share) / n)


def _reaches(share: np.ndarray, n: int) -> np.ndarray:
    return abs(share - _TRUTH) <= _margin(share, n)


def _estimates(n: int) -> np.ndarray:
    # Evenly spread quantiles, in a random order, so that the forty are typical at every size.
    places = np.random.default_rng(4).permutation(_N_STUDIES) + 0.5
    return stats.binom.ppf(places / _N_STUDIES, n, _TRUTH) / n


def repeated_studies() -> w.Explorer:
    """The Wald intervals of forty studies of one sensitivity, as the studies grow."""
    rows = np.arange(1, _N_STUDIES + 1)

    def intervals(n: int) -> list[w.Mark]:
        share = _estimates(n)
        ends = np.c_[share - _margin(share, n), share + _margin(share, n), share * np.nan]
        hit = _reaches(share, n)
        marks: list[w.Mark] = [w.Line(_TRUTH, [-np.inf, np.inf], width=1.5, dashed=True)]
        for kind, color, label in [(hit, "green", "reaches"), (~hit, "class1", "misses")]:
            across, up = ends[kind].clip(0, 1).ravel(), np.repeat(rows[kind], 3)
            marks.append(w.Line(across, up, color=color, width=1.5, label=label))
            marks.append(w.Points(share[kind], rows[kind], color=color, radius=2.5))
        return marks

    def numbers(n: int) -> list[w.Readout]:
        found, share = np.arange(n + 1), _estimates(n)
        coverage = stats.binom.pmf(found, n, _TRUTH) @ _reaches(found / n, n)
        return [
            w.Readout("Typical interval", f"estimate ± {np.median(_margin(share, n)):.2f}"),
            w.Readout("Reach the truth, of these 40", str(_reaches(share, n).sum())),
            w.Readout("Reach it in the long run", f"{coverage:.0%}"),
        ]

    return w.Explorer(
        "Forty studies, forty intervals",
        id="forty-studies",
        controls=[w.Slider("n", "Ill people in each study", [5, 10, 25, 100, 400], start=25)],
        panels=[
            w.Plot(
                intervals,
                x=w.Axis("Sensitivity", 0, 1.02),
                y=w.Axis("", 0, _N_STUDIES + 1, ticks=()),
            ),
            w.Card(numbers),
        ],
        caption="Each row is one study, and its dot is its estimate. The dashed line is the true "
        "sensitivity, 0.7. The forty are chosen to be typical.",
        scenes=_SCENES,
    )
