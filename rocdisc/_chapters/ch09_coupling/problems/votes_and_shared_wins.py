"""Four kinds of plastic."""

from __future__ import annotations

from random import Random

import numpy as np

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, listed

from ._shared import _MEANING, _PAIRS_OF_FOUR, _array_of, _table_of


def votes_and_shared_wins(rng: Random) -> Problem | None:
    favourite = rng.randint(1, 4)
    reports = {}
    for i, j in _PAIRS_OF_FOUR:
        # The favourite wins its pairs narrowly, so that another class can have more wins.
        narrow_win = rng.choice([55, 60, 65, 70])
        if favourite in (i, j):
            percent = narrow_win if i == favourite else 100 - narrow_win
        else:
            percent = rng.choice([5, 10, 20, 30, 70, 80, 90, 95])
        reports[i, j] = percent / 100
    r = _array_of(reports)
    wins = r.sum(axis=1).round(2)
    if np.diff(np.sort(wins)).min() < 0.04:
        return None
    asked = rng.randint(1, 4)
    won = wins[asked - 1]
    with_fifth = {**reports, **{(i, 5): 1.0 for i in range(1, 5)}}
    by_vote = [f"Class {i}." for i in range(1, 5)]
    by_balance = [*by_vote]
    vote_winner = by_vote.pop(rd.couple(r, "vote").argmax())
    balance_winner = by_balance.pop(rd.couple(r).argmax())
    return Problem(
        "Four kinds of plastic",
        f"A recycling plant sorts bottles into four kinds of plastic, numbered 1 to 4. {_MEANING} "
        f"For one bottle, the six models report these values.{_table_of(reports)}"
        "All the pairs have the same weight.",
        [
            Choice(
                "Which class does voting choose?",
                right=vote_winner,
                wrong=by_vote,
                marks=1,
                working=f"Class {favourite} has more than 1/2 in all its pairs, so it gets three "
                "votes. No other class can then get more than two.",
            ),
            Number(
                f"Find the sum estimate of the probability of class {asked}.",
                rd.couple(r, "sum")[asked - 1],
                marks=2,
                working=f"Its observed wins are ${' + '.join(f'{x:g}' for x in r[asked - 1] if x)}"
                f" = {won:g}$. The six pairs hand out six wins, so the estimate is ${won:g}/6$.",
            ),
            Choice(
                "Which class has the largest Hastie–Tibshirani estimate?",
                right=balance_winner,
                wrong=by_balance,
                marks=2,
                working="No iteration is needed. With equal weights, this estimate ranks the "
                f"classes as their observed wins do (Theorem 9.4). Those are {listed(wins)}.",
            ),
            Number(
                "The plant adds glass as a fifth class. The four new pair models are certain that "
                "this bottle is not glass, and the old reports stay the same. Find the new sum "
                f"estimate for class {asked}.",
                rd.couple(_array_of(with_fifth), "sum")[asked - 1],
                marks=2,
                working=f"Class {asked} gains one whole win, and there are now ten pairs. That "
                f"gives ${won + 1:g}/10$. A class that was ruled out has changed the estimate.",
            ),
            Essay(
                "Another bottle has the true probabilities $(0.97, 0.01, 0.01, 0.01)$ for the four "
                "plastics, and all six pair models are exactly right. What do the sum estimate and "
                "the Hastie–Tibshirani estimate give for class 1? Explain the difference.",
                marks=3,
                working=r"The sum estimate is $3 \times (97/98)/6$, or about 0.495 (1 mark). It "
                "cannot pass 1/2, because the three pairs without class 1 must give their wins to "
                "other classes (1 mark). The Hastie–Tibshirani estimate is 0.97, because the true "
                "$p$ fits every pair and so has the divergence 0 (1 mark).",
            ),
        ],
    )
