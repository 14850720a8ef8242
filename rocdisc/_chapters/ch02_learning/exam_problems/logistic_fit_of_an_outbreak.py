"""Who ate the oysters?"""

from __future__ import annotations

from math import log, log10
from random import Random

from scipy.special import expit

from rocdisc.problems import Essay, Number, Problem, table


def logistic_fit_of_an_outbreak(rng: Random) -> Problem | None:
    n0, n1 = rng.choice([80, 100, 120]), rng.choice([40, 50, 60])
    well_ate, ill_ate = rng.randrange(10, n0 // 3, 2), rng.randrange(n1 // 2, n1 - 8)
    well_not, ill_not = n0 - well_ate, n1 - ill_ate
    w0, w = rng.choice([-2, -1.5, -1]), rng.choice([0.5, 1, 1.5, 2, 2.5])
    percent = rng.choice([2, 4, 5, 8, 10])
    r0, r1 = float(expit(w0)), float(expit(w0 + w))
    pull = ill_ate - (ill_ate + well_ate) * r1
    if w0 + w == 0 or abs(pull) < 1:
        return None
    odds_not, odds_ate = ill_not / well_not, ill_ate / well_ate
    prior_odds = percent / (100 - percent)
    odds = odds_ate * n0 / n1 * prior_odds
    return Problem(
        "Who ate the oysters?",
        f"After a festival, a health officer picks {n1} of the visitors who fell ill, the "
        f"positives, and {n0} of those who stayed well. The feature $x$ is 1 for a visitor who ate "
        "oysters, and 0 for one who did not."
        + table(
            ["visitors", "no oysters", "oysters"],
            [["well", well_not, well_ate], ["ill", ill_not, ill_ate]],
        )
        + "She fits logistic regression, with the log odds $w_0 + wx$. The total pull on $w_0$ is "
        r"$\sum (y_i - r(x_i))$, and that on $w$ is $\sum (y_i - r(x_i))\,x_i$. The likelihood is "
        "largest where both are 0.",
        [
            Number(
                f"On its way, the fit reaches $w_0 = {w0:g}$ and $w = {w:g}$. Find the total pull "
                "on $w$ there.",
                pull,
                marks=2,
                decimals=2,
                tolerance=0.05,
                working=f"Only the visitors with $x = 1$ count. Their log odds are ${w0 + w:g}$, "
                f"so $r(1) = {r1:.4f}$. Each ill one pulls by $1 - r(1)$, and each well one by "
                rf"$-r(1)$. The total is ${ill_ate} \times {1 - r1:.4f} - {well_ate} \times "
                f"{r1:.4f}$.",
                mistakes={
                    "That is the total pull on $w_0$. In the pull on $w$, each term is multiplied "
                    "by the visitor's $x$.": pull + ill_not - (ill_not + well_not) * r0,
                    "You count only the ill. The well visitors who ate oysters pull the curve "
                    "down.": ill_ate * (1 - r1),
                    "You leave $w_0$ out of the log odds. At $x = 1$ they are $w_0 + w$.": (
                        ill_ate - (ill_ate + well_ate) * expit(w)
                    ),
                },
            ),
            Number(
                "Find the weight $w$ of the curve with the largest likelihood.",
                log(odds_ate / odds_not),
                marks=3,
                decimals=2,
                working=f"The pull on $w$ is 0 when $r(1) = {ill_ate}/{ill_ate + well_ate}$, the "
                "share of the ill in that column. The pull on $w_0$ is then 0 when $r(0) = "
                rf"{ill_not}/{ill_not + well_not}$. As log odds, $w_0 + w = \log({ill_ate}/"
                rf"{well_ate})$ and $w_0 = \log({ill_not}/{well_not})$. The weight is their "
                f"difference, ${log(odds_ate):z.3f} + {-log(odds_not):.3f}$.",
                mistakes={
                    "Those are the log odds at $x = 1$, which are $w_0 + w$. Subtract the log odds "
                    "at $x = 0$.": log(odds_ate),
                    "You compare the logarithms of the two probabilities. The model is linear in "
                    "the log odds, so turn each into odds first.": log(
                        odds_ate / (1 + odds_ate) / (odds_not / (1 + odds_not))
                    ),
                    "You take the logarithm to base 10. Log odds use the natural one, which is ln "
                    "on a calculator.": log10(odds_ate / odds_not),
                },
            ),
            Number(
                f"Of all the visitors, {percent}% fell ill. Estimate the probability of illness "
                "for a visitor who ate oysters.",
                odds / (1 + odds),
                marks=2,
                tolerance=0.002,
                working=f"The study's odds at $x = 1$ are ${ill_ate}/{well_ate}$. By Proposition "
                f"2.4, divide by its prior odds ${n1}/{n0}$, and multiply by the festival's, "
                f"${percent}/{100 - percent}$. That gives the odds {odds:.4f}, and so the "
                f"probability ${odds:.4f}/{1 + odds:.4f}$.",
                mistakes={
                    "That is the share in the study, where the officer chose how many would be "
                    "ill. Correct the odds for the festival's prior.": odds_ate / (1 + odds_ate),
                    "You put in the festival's prior odds, but leave the study's in as well. "
                    "Divide by those first.": expit(log(odds_ate * prior_odds)),
                    "Those are the corrected odds. Turn them back into a probability.": odds,
                },
            ),
            Essay(
                "A colleague adds a feature for each of 25 other foods, and fits again. His "
                "likelihood is larger than hers, so he says that his rule will make fewer mistakes "
                "on new visitors. Why could his likelihood not have been smaller? What is wrong "
                "with his conclusion, and how should the two methods be compared?",
                marks=3,
                working="Her curve is one of his, with the weight 0 on every other food, so his "
                "best is at least as likely as hers (1 mark). Even useless features therefore "
                "raise the likelihood, by following the accidents of this sample. That is "
                "overfitting, and it can raise the true error (1 mark). Compare the errors on "
                "visitors who played no part in the fit. Either a new sample or cross-validation, "
                "with both methods fitted afresh for each fold, earns this last mark (1 mark).",
            ),
        ],
    )
