"""Reading gestures."""

from __future__ import annotations

import math
import statistics
from random import Random

import numpy as np

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, fraction, listed, table


def two_methods_on_the_same_folds(rng: Random) -> Problem | None:
    n_folds = rng.randint(4, 6)
    n_classes = rng.randint(5, 12)
    typical = rng.choice([-5, -4, -2, -1, 1, 2, 4, 5])
    differences = [typical + rng.randint(-3, 3) for _ in range(n_folds)]
    # A whole mean keeps the variance easy to find by hand.
    if sum(differences) % n_folds or not sum(differences) or len(set(differences)) < 3:
        return None
    mean = sum(differences) // n_folds
    variance = statistics.variance(differences)
    standard_error = math.sqrt(variance / n_folds + variance / (n_folds - 1))
    distance = abs(mean) / standard_error
    # The rule of two standard errors is rough, so stay well clear of it.
    if 1.6 < distance < 3:
        return None
    direct = [rng.randint(14, 30) for _ in differences]
    coupled = [error + change for error, change in zip(direct, differences, strict=True)]
    verdicts = [
        "The coupled model is better, by more than chance would explain.",
        "The direct model is better, by more than chance would explain.",
        "The difference between the two models may well be chance.",
        "The two models have been shown to have the same true error.",
    ]
    ahead = 0 if mean < 0 else 1
    if distance < 2:
        slips = {
            "That model errs less on these folds, but it might by luck. Compare the size of the "
            "mean with two standard errors.": verdicts[ahead],
            "Failing to show a difference does not show that there is none.": verdicts[3],
        }
        verdict = verdicts.pop(2)
        reading = (
            "That is less than two, so it may be chance. It does not show that they are equal."
        )
    else:
        slips = {
            "The table gives errors, so lower is better. Check what the sign of the mean "
            "says.": verdicts[1 - ahead],
            "Compare the size of the mean with two standard errors, and not with the spread of "
            "the errors from fold to fold.": verdicts[2],
        }
        verdict = verdicts.pop(ahead)
        reading = (
            f"That is well over two, and the {'coupled' if mean < 0 else 'direct'} model errs less."
        )
    sure_of_first = np.full((n_classes, n_classes), 0.5)
    sure_of_first[0] = 1
    sure_of_first[:, 0] = 0
    most = rd.couple(sure_of_first, "sum")[0]
    return Problem(
        "Reading gestures",
        f"A wristband must recognise {n_classes} gestures. Each of 20 volunteers records every "
        f"gesture many times, and the recordings are shuffled into {n_folds} equal folds. A direct "
        "model is compared with pair models that are coupled by the sum estimate. The table gives "
        "their errors in per cent on each fold, after training on the other folds."
        + table(["fold", *range(1, n_folds + 1)], [["direct", *direct], ["coupled", *coupled]]),
        [
            Number(
                "Find the mean of the differences, coupled minus direct, in percentage points.",
                mean,
                marks=1,
                decimals=0,
                working=f"The differences are {listed(differences)}. Add them, and divide by "
                f"{n_folds}.",
                mistakes={
                    "You subtracted the wrong way round. Take coupled minus direct.": -mean,
                },
            ),
            Number(
                r"Find its standard error by Nadeau and Bengio's formula, $\sqrt{V/n + V/u}$. Here "
                "$V$ is the sample variance of the $n$ differences, with the divisor $n - 1$, and "
                "each model has $u$ times as many training cases as test cases.",
                standard_error,
                marks=2,
                decimals=2,
                working=f"The squared distances from the mean add up to "
                f"{variance * (n_folds - 1):g}, so $V = {fraction(variance)}$. Each model trains "
                f"on {n_folds - 1} folds and is tested on one, so $u = {n_folds - 1}$. The "
                rf"standard error is $\sqrt{{V/{n_folds} + V/{n_folds - 1}}}$.",
                mistakes={
                    "You took $u$ to be the number of folds. Count the folds that a model trains "
                    "on, for the one that it is tested on.": math.sqrt(2 * variance / n_folds),
                    "For $V$, you divided the squared distances by $n$. Divide them by $n - 1$.": (
                        standard_error * math.sqrt(1 - 1 / n_folds)
                    ),
                },
            ),
            Choice(
                "As a rough rule, a mean within two standard errors of 0 may well be chance. "
                "What do these folds show?",
                right=verdict,
                wrong=verdicts,
                marks=2,
                working=f"The mean is {distance:.1f} standard errors from 0. {reading}",
                mistakes=slips,
            ),
            Number(
                "A case's log loss is minus the natural logarithm of the probability given to its "
                "true class. What log loss would the coupled model have if every relevant pair "
                "model were certain and right?",
                -math.log(most),
                marks=2,
                working=f"The true class would have {n_classes - 1} wins, out of the "
                f"{math.comb(n_classes, 2)} that all the pairs hand out. So its sum estimate would "
                rf"be only ${fraction(most)}$, and the loss would be $-\log({fraction(most)})$.",
                mistakes={
                    "You gave the true class the probability 1. The sum estimate also counts the "
                    "wins that the irrelevant pairs hand out.": 0,
                    "You counted every pair twice in the total of wins. Each pair hands out one "
                    "win.": math.log(n_classes),
                    "You used a logarithm to base 10. Use the natural one.": -math.log10(most),
                },
            ),
            Essay(
                "The maker wants to advertise these errors to new customers. What is wrong with "
                "that, in which direction will it mislead, and how should the folds be made?",
                marks=3,
                working="Shuffling puts each volunteer's recordings on both sides, so the models "
                "are tested on people whom they have met (1 mark). The errors are therefore likely "
                "to be lower than a new customer's (1 mark). Keep all of a volunteer's recordings "
                "in one fold, so that each model is tested on new people (1 mark).",
            ),
        ],
    )
