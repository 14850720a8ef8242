"""A rapid test for cattle."""

from __future__ import annotations

from math import sqrt
from random import Random

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, fraction


def rapid_test_in_the_field(rng: Random) -> Problem | None:
    n_infected, n_healthy = rng.choice([40, 50, 80]), rng.choice([100, 120, 150, 200])
    found, alarms = round(n_infected * rng.uniform(0.68, 0.9)), rng.randint(6, 24)
    prior, target = rng.choice([0.2, 0.3, 0.4, 0.6]), rng.choice([0.5, 0.6, 0.75, 0.8])
    claim = rng.choice([0.85, 0.88, 0.9, 0.92, 0.95])
    share = found / n_infected
    reach, naive_reach = (1.96 * sqrt(p * (1 - p) / n_infected) for p in (claim, share))
    distance = claim - share
    if n_infected - found < 5:  # too few misses for the normal curve
        return None
    if distance < 0.03 or abs(distance - reach) < 0.01 or abs(reach - naive_reach) < 0.005:
        return None
    # Most claims fall outside the interval, and that answer must not be a safe guess.
    if distance > reach and rng.random() < 0.7:
        return None
    healthy = [1] * alarms + [0] * (n_healthy - alarms)
    infected = [1] * found + [0] * (n_infected - found)
    point = rd.RocCurve.from_samples(healthy, infected).at(0.5, prevalence=prior)
    odds_after = prior / (1 - prior) * point.lr_negative
    odds_needed = target / (1 - target) / point.lr_positive
    verdicts = {
        (inside, margin): f"It is {'inside' if inside else 'outside'}: the margin that applies "
        f"is {margin:.3f}."
        for inside in (True, False)
        for margin in (reach, naive_reach)
    }
    is_inside = distance <= reach
    verdict = verdicts.pop((is_inside, reach))
    return Problem(
        "A rapid test for cattle",
        f"To assess a rapid test, a laboratory chose {n_infected} infected cows and {n_healthy} "
        f"healthy ones. With a cutoff fixed in advance, the test was positive for {found} of the "
        f"infected and {alarms} of the healthy. Assume that it behaves alike, within each class, "
        "on every farm.",
        [
            Number(
                f"A vet gives a coughing cow the probability {prior} of being infected. The test "
                "is then negative. What is the probability of infection now?",
                1 - point.npv,
                marks=3,
                working=r"A negative result has the likelihood ratio $\mathrm{LR}_- = "
                f"({n_infected - found}/{n_infected})/({n_healthy - alarms}/{n_healthy}) = "
                f"{point.lr_negative:.4f}$. It multiplies the odds of "
                f"${fraction(prior / (1 - prior))}$ to give {odds_after:.4f}. The probability is "
                f"${odds_after:.4f}/{1 + odds_after:.4f}$.",
                mistakes={
                    "That is the NPV, the probability that she is healthy. You need that of "
                    "infection.": point.npv,
                    "That is the share of infected cows among the study's negative results. "
                    "Start from the vet's probability instead.": (
                        (n_infected - found) / (n_infected - found + n_healthy - alarms)
                    ),
                    "Those are the odds of infection. Turn them into a probability.": odds_after,
                },
            ),
            Number(
                f"Screening a herd is worthwhile only if the PPV is at least {target}. Find the "
                "lowest prevalence at which it is.",
                odds_needed / (1 + odds_needed),
                marks=3,
                tolerance=0.002,  # enough for an FPF that was rounded to three decimals
                working=rf"Here $\mathrm{{LR}}_+ = ({found}/{n_infected})/({alarms}/{n_healthy}) = "
                f"{point.lr_positive:.3f}$. A PPV of {target} means odds of "
                f"{target / (1 - target):g} after the test, and so of "
                f"${target / (1 - target):g}/{point.lr_positive:.3f} = {odds_needed:.4f}$ before "
                f"it. The prevalence is ${odds_needed:.4f}/{1 + odds_needed:.4f}$.",
                mistakes={
                    "You divided the PPV by the likelihood ratio. That ratio acts on odds, not "
                    "on probabilities.": target / point.lr_positive,
                    "Those are the odds of infection before the test. Turn them into a "
                    "prevalence.": odds_needed,
                },
            ),
            Choice(
                f"The maker claims a sensitivity of {claim}. Take that claim as a null hypothesis. "
                "If it is true, about 95% of such studies give an estimate inside a margin of 1.96 "
                "standard deviations around it. Compute that margin from the claimed sensitivity. "
                "Is this study's estimate inside?",
                right=verdict,
                wrong=list(verdicts.values()),
                marks=2,
                working="A test supposes that the claim is true, so it takes the variance at the "
                rf"claim. The margin is $1.96\sqrt{{{claim} \times {1 - claim:.2f}/"
                f"{n_infected}}} = {reach:.3f}$, and the distance is ${claim} - {share:g} = "
                f"{distance:g}$.",
                mistakes={
                    "You used the variance at the estimate. A test supposes that its null "
                    "hypothesis is true, so use the claimed sensitivity.": (
                        verdicts[distance <= naive_reach, naive_reach]
                    ),
                    "Compare again. The estimate is inside when its distance from the claim is "
                    "at most the margin.": verdicts[not is_inside, reach],
                },
            ),
            Essay(
                f"A leaflet says: 'In the study, {found} of the {found + alarms} positive results "
                f"were right. So if your cow tests positive, the chance that she is infected is "
                f"{found / (found + alarms):.0%}.' What is wrong, and what should it give instead?",
                marks=2,
                working=f"That PPV holds at the study's prevalence, {n_infected} in "
                f"{n_infected + n_healthy}, which the laboratory chose. Where infection is rarer, "
                "the PPV is lower (1 mark). The leaflet should give the likelihood ratios, or the "
                "sensitivity and specificity, which carry over to any prevalence (1 mark).",
            ),
        ],
    )
