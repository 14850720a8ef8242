"""Refuse the ways in which scikit-learn's make_scorer hands `auc` the wrong numbers.

The numbers do not show it: decisions look like a yes-or-no test, and the other class's scores like
a bad one. So this looks at the scorer that called.
"""

from __future__ import annotations

from types import FrameType
from typing import Any

from rocdisc._errors import InputError


def check_scorer(caller: FrameType, positive: Any, pos_label: Any) -> None:
    """Do nothing, unless the caller is a scorer that passes decisions or another class's scores."""
    if caller.f_globals.get("__name__") != "sklearn.metrics._scorer":
        return
    classes = getattr(caller.f_locals.get("estimator"), "classes_", None)
    if classes is None:  # what a regression predicts is a score
        return
    wanted = positive if pos_label is None else pos_label
    is_shared = caller.f_back is not None and caller.f_back.f_locals.get("cache") is not None
    if getattr(caller.f_locals.get("response_method"), "__name__", None) == "predict":
        cause = "passes the model's decisions, and an area needs its scores"
    elif wanted is None or wanted == classes[-1]:
        return
    elif pos_label is None:
        cause = f"does not heed positive={wanted!r}, and passes the scores of the other class"
    elif is_shared:
        cause = "shares one output among several scorers, and it may be the other class's"
    else:
        return
    raise InputError(f"make_scorer {cause}. Use scoring=rocdisc.scorer() in its place.")
