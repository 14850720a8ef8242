"""Checking an inherited rule."""

from __future__ import annotations

from math import sqrt
from random import Random

import numpy as np

import rocdisc as rd
from rocdisc.problems import Choice, Number, Problem, listed, table

from ._shared import _TABLE_TOLERANCE


def multipliers_behind_a_rule(rng: Random) -> Problem | None:
    weights = rng.choice([[1, 1], [1, 2], [2, 1]])
    lambda0, lambda1 = (tenths / 10 for tenths in rng.sample(range(1, 9), 2))
    variances0, variances1 = rng.sample(range(1, 9), 2), rng.sample(range(1, 9), 2)
    # The two clouds must differ clearly in shape, or the direction would hardly turn.
    shape = (variances0[0] / variances0[1]) / (variances1[0] / variances1[1])
    if 1 / 3 < shape < 3:
        return None
    variance0, variance1 = (int(np.square(weights) @ v) for v in (variances0, variances1))
    z0, z1 = lambda0 * sqrt(variance0), lambda1 * sqrt(variance1)
    if not (min(z0, z1) > 0.6 and max(z0, z1) < 2.2):
        return None
    features = list(zip(weights, variances0, variances1, strict=True))
    gaps = [round(weight * (lambda0 * v0 + lambda1 * v1), 1) for weight, v0, v1 in features]
    classes = rd.NormalClasses(
        mu0=[0, 0], cov0=np.diag(variances0), mu1=gaps, cov1=np.diag(variances1)
    )
    rule = classes.admissible_rule(lambda0, lambda1)
    favoured = rng.choice([0, 1])
    if favoured == 0:
        wish, turned = "lower", classes.admissible_rule(1.1 * lambda0, lambda1)
    else:
        wish, turned = "higher", classes.admissible_rule(lambda0, 1.1 * lambda1)
    grows = turned.coef[1] / turned.coef[0] > weights[1] / weights[0]
    turns = {
        (rises, k): f"It {'rises' if rises else 'falls'}, as the spread of class {k} counts more."
        for rises in (True, False)
        for k in (0, 1)
    }
    turn = turns.pop((bool(grows), favoured))
    equations = [
        rf"${v0} \times \lambda_0 + {v1} \times \lambda_1 = {gap / weight:g}$"
        for (weight, v0, v1), gap in zip(features, gaps, strict=True)
    ]
    shares = [f"${v0}/{v1}$" if favoured == 0 else f"${v1}/{v0}$" for _, v0, v1 in features]
    return Problem(
        "Checking an inherited rule",
        "A mint tests coins by two measurements, $x^{(1)}$ and $x^{(2)}$. They are normal, and "
        "independent within each class. Forged coins are class 1. The table gives $x^{(1)}$ first."
        + table(
            ["coins", "means", "variances"],
            [
                ["genuine", "0 and 0", listed(variances0)],
                ["forged", listed(gaps), listed(variances1)],
            ],
        )
        + rf"A coin is rejected when $\mathbf w'x > c$, with $\mathbf w = ({weights[0]}, "
        rf"{weights[1]})$. These weights are exactly $(\lambda_0\Sigma_0 + \lambda_1\Sigma_1)"
        r"^{-1}\delta$, for two multipliers that nobody wrote down.",
        [
            Number(
                r"Find $\lambda_0$.",
                lambda0,
                marks=3,
                decimals=2,
                working="The features are independent, so each gap divided by its weight is a "
                f"weighted sum of that feature's variances: {listed(equations)}. The solution is "
                rf"$\lambda_0 = {lambda0}$ and $\lambda_1 = {lambda1}$.",
            ),
            Number(
                "Which threshold $c$ makes the rule admissible among linear rules?",
                rule.threshold,
                marks=2,
                decimals=2,
                working="Among genuine coins the score has the mean 0 and the variance "
                rf"${weights[0]}^2 \times {variances0[0]} + {weights[1]}^2 \times {variances0[1]} "
                rf"= {variance0}$. By Theorem 7.3, $c = 0 + {lambda0} \times {variance0}$.",
            ),
            Number(
                "At that rule's FPF, what is the largest TPF that any linear rule has?",
                rule.tpr,
                marks=3,
                tolerance=_TABLE_TOLERANCE,
                working="An admissible rule lies on the envelope, so the answer is its own TPF. "
                f"Among forged coins the score has the variance {variance1}. By Theorem 7.3 the "
                r"margin is $z_1 = \lambda_1\,\sigma_1(\mathbf w) = "
                rf"{lambda1} \times \sqrt{{{variance1}}}$. The TPF is $\Phi({z1:.2f})$.",
            ),
            Choice(
                f"The mint moves to the best linear rule at a slightly {wish} FPF. What happens "
                "to the ratio $w_2/w_1$?",
                right=turn,
                wrong=[*turns.values(), "It stays, as only the threshold needs to be moved."],
                marks=2,
                working=f"A {wish} FPF goes with a larger margin $z_{favoured}$, so "
                rf"$\lambda_{favoured}$ grows against $\lambda_{1 - favoured}$. The weight then "
                f"shifts to the feature whose variance in class {favoured} is the smaller, "
                f"relative to its variance in class {1 - favoured}. Those ratios are "
                f"{listed(shares)}, so it shifts to the {'second' if grows else 'first'} feature.",
            ),
        ],
        normal_table=True,
    )
