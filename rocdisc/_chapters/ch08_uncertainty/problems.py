"""Problems to grade, on a test's results for one case and on the uncertainty of an area."""

from __future__ import annotations

import warnings
from math import ceil, log, sqrt
from random import Random
from statistics import variance

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, fraction, listed, table


def rapid_test_in_the_field(rng: Random) -> Problem | None:
    n_infected, n_healthy = rng.choice([40, 50, 80]), rng.choice([100, 120, 150, 200])
    found, alarms = round(n_infected * rng.uniform(0.68, 0.9)), rng.randint(6, 24)
    prior, target = rng.choice([0.2, 0.3, 0.4, 0.6]), rng.choice([0.5, 0.6, 0.75, 0.8])
    claim = rng.choice([0.85, 0.88, 0.9, 0.92, 0.95])
    share = found / n_infected
    reach, naive_reach = (1.96 * sqrt(p * (1 - p) / n_infected) for p in (claim, share))
    distance = claim - share
    if n_infected - found < 5:  # the library would give the exact interval
        return None
    if distance < 0.03 or abs(distance - reach) < 0.01 or abs(reach - naive_reach) < 0.005:
        return None
    # Most claims fall outside the interval, and that answer must not be a safe guess.
    if distance > reach and rng.random() < 0.7:
        return None
    healthy = [1] * alarms + [0] * (n_healthy - alarms)
    infected = [1] * found + [0] * (n_infected - found)
    point = rd.RocCurve.from_samples(healthy, infected).at(0.5, prevalence=prior)
    interval = point.confidence_intervals()["sensitivity"]
    odds_after = prior / (1 - prior) * point.lr_negative
    odds_needed = target / (1 - target) / point.lr_positive
    verdicts = {
        (inside, margin): f"It is {'inside' if inside else 'outside'}: the margin that applies "
        f"is {margin:.3f}."
        for inside in (True, False)
        for margin in (reach, naive_reach)
    }
    verdict = verdicts.pop((bool(claim <= interval.high), reach))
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
            ),
            Choice(
                f"The maker claims a sensitivity of {claim}. Is that inside Wilson's 95% interval? "
                "Decide by comparing its distance from the estimate with a margin of 1.96 "
                "standard deviations.",
                right=verdict,
                wrong=list(verdicts.values()),
                marks=2,
                working="Wilson's interval uses the variance at the candidate, and not at the "
                rf"estimate. The margin is $1.96\sqrt{{{claim} \times {1 - claim:.2f}/"
                f"{n_infected}}} = {reach:.3f}$, and the distance is ${claim} - {share:g} = "
                f"{distance:g}$. The whole interval runs from {interval:.2f}.",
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


def one_lost_placement(rng: Random) -> Problem | None:
    n0, n1 = rng.choice([(4, 5), (5, 4)])
    values = rng.sample(range(n0 + n1), n0 + n1)
    negatives, positives = values[:n0], values[n0:]
    of_positives = [sum(x0 < x1 for x0 in negatives) / n0 for x1 in positives]
    of_negatives = [sum(x0 < x1 for x1 in positives) / n1 for x0 in negatives]
    if not 0.59 < sum(of_positives) / n1 < 0.91:
        return None
    s0, s1 = variance(of_negatives), variance(of_positives)
    added = rng.choice([2, 3, 4, 5])
    plans = {"positives": s1 / (n1 + added) + s0 / n0, "negatives": s1 / n1 + s0 / (n0 + added)}
    if min(s0, s1) == 0 or abs(plans["positives"] - plans["negatives"]) < 0.001:
        return None
    curve = rd.RocCurve.from_samples(negatives, positives)
    area, error = curve.auc, sqrt(curve.auc_variance)
    # The library warns of so small a study, and the last part asks the student why.
    with warnings.catch_warnings(action="ignore"):
        low = curve.confidence_interval(method="logit").low
    logit, logit_error = log(area / (1 - area)), error / (area * (1 - area))
    *kept, lost = of_negatives
    better = min(plans, key=plans.__getitem__)
    options = {name: f"Adding {added} {name} lowers it more." for name in plans}
    option = options.pop(better)
    return Problem(
        "A smudged notebook",
        f"A pilot study of a marker had {n1} positives and {n0} negatives, with no ties. The "
        "measurements are lost, but a notebook has the placements. A positive's placement is the "
        "share of negatives below it, and a negative's is the share of positives above it. The "
        f"positives have {listed(of_positives)}. The negatives have {listed(kept)}, and one more "
        "that is smudged.",
        [
            Number(
                "Find the smudged placement.",
                lost,
                marks=1,
                decimals=2,
                working="In each class the placements average to the area. The positives show "
                f"that this is {area:g}. So the negatives' placements add up to {n0 * area:g}, "
                f"of which {sum(kept):g} can be read.",
            ),
            Number(
                "Find the standard error of the area, by DeLong's method.",
                error,
                marks=2,
                working=f"The squared deviations from {area:g} add up to {s1 * (n1 - 1):g} for "
                f"the positives and {s0 * (n0 - 1):g} for the negatives. Dividing by {n1 - 1} and "
                f"{n0 - 1} gives $S_1^2 = {s1:.5f}$ and $S_0^2 = {s0:.5f}$. Then "
                rf"$\hat V = S_1^2/{n1} + S_0^2/{n0} = {curve.auc_variance:.5f}$. Take its root.",
            ),
            Number(
                "Find the lower end of the 95% logit interval for the area. Use the factor 1.96.",
                low,
                marks=2,
                decimals=2,
                working=rf"The logit is $\log({area:g}/{1 - area:g}) = {logit:.3f}$. Its standard "
                rf"error is ${error:.4f}/({area:g} \times {1 - area:g}) = {logit_error:.3f}$. "
                f"Going down by 1.96 of these gives $u = {logit - 1.96 * logit_error:.3f}$, and "
                "the end is $1/(1 + e^{-u})$.",
            ),
            Number(
                "The lower end of the conservative interval is a quantile of the distribution of "
                r"$(1 - \xi) A_{\text{seen}}$. Find that distribution's mean.",
                area * 4 / 4.7,
                marks=1,
                working=r"The smaller class has 4 cases, so $\xi$ is "
                r"$\mathrm{Beta}(0.7, 4)$, with the mean $0.7/4.7$. The factors are independent, "
                rf"so their means multiply: $(4/4.7) \times {area:g}$.",
            ),
            Choice(
                f"There is money for {added} more cases, all from one class. If both sample "
                "variances stay as they are, which class lowers DeLong's variance more?",
                right=option,
                wrong=[*options.values(), "Either class lowers it by the same amount."],
                marks=2,
                working="New cases shrink only their own class's term. With more positives the "
                f"variance is $S_1^2/{n1 + added} + S_0^2/{n0} = {plans['positives']:.4f}$. With "
                f"more negatives it is $S_1^2/{n1} + S_0^2/{n0 + added} = "
                f"{plans['negatives']:.4f}$.",
            ),
            Essay(
                "Why might a logit interval be too narrow in a study of this size? What does the "
                "conservative interval allow for, which the logit interval does not?",
                marks=2,
                working="The variance is estimated from the same few cases as the area. In a "
                "lucky sample the placements are all near 1, so the area is too high and the "
                "variance too low together (1 mark). The conservative interval allows for a share "
                "of odd cases, losing all their pairs, that so few cases could easily have missed "
                f"(1 mark). Here it runs from {curve.confidence_interval():.2f}.",
            ),
        ],
    )


def paired_pilot_of_two_scans(rng: Random) -> Problem | None:
    n, old = rng.choice([40, 50, 60, 80]), rng.randint(72, 82) / 100
    gain, gap = rng.randint(3, 9) / 100, rng.choice([0.03, 0.04, 0.05])
    s1, s0 = rng.randint(8, 30) / 1000, rng.randint(8, 30) / 1000
    new = old + gain
    # About the standard errors that normal classes would give.
    error_old, error_new = (round(sqrt(0.6 * area * (1 - area) / n), 3) for area in (old, new))
    paired, unpaired = (s1 + s0) / n, error_old**2 + error_new**2
    z, z_unpaired = gain / sqrt(paired), gain / sqrt(unpaired)
    needed = n * 2.8**2 * paired / gap**2
    if abs(z - 1.96) < 0.15 or z_unpaired > 1.8 or paired > 0.5 * unpaired:
        return None
    if not 1.3 * n < needed < 400:
        return None
    pilot = rd.AucComparison(
        auc_a=new,
        auc_b=old,
        difference=gain,
        variance=paired,
        df=float("inf"),
        alternative="two-sided",
        n_positive=n,
        n_negative=n,
        n_dropped=0,
        reason=None,
        method="delong",
    )
    size = ceil(pilot.sample_size(power=0.8, difference=gap).n_positive)
    # The factor 2.8 is rounded, and must lead to the same whole number as the exact one.
    if size != ceil(needed) or size - needed < 0.05:
        return None
    interval = pilot.confidence_interval()
    if abs(interval.low) < 0.001 or abs(interval.low - gap) < 0.003:
        return None
    verdicts = [
        "The new scan has not been shown to be better, but may be.",
        f"The new scan is better, but perhaps by less than {gap}.",
        f"The new scan is better, and by more than {gap}.",
        "The two scans have been shown to be equally good.",
    ]
    if interval.low < 0:
        verdict, reason = verdicts.pop(0), "It holds 0, but also gains that would matter."
    elif interval.low < gap:
        verdict, reason = verdicts.pop(1), f"It lies above 0, but reaches below {gap}."
    else:
        verdict, reason = verdicts.pop(2), f"All of it lies above {gap}."
    return Problem(
        "An old scan and a new one",
        f"In a pilot study, {n} ill and {n} healthy people each had both an old and a new scan."
        + table(
            ["scan", "area", "standard error"],
            [["old", f"{old:.2f}", f"{error_old:.3f}"], ["new", f"{new:.2f}", f"{error_new:.3f}"]],
        )
        + "Each person's old placement was subtracted from their new one. These differences have "
        f"the sample variance {s1:.3f} among the ill, and {s0:.3f} among the healthy. The "
        f"smallest gain in area that would matter is {gap}. Tests are two-sided, at the level "
        r"0.05. You may use $\Phi(1.96) = 0.975$ and $\Phi(0.84) = 0.8$.",
        [
            Number(
                "Find DeLong's statistic $z$ for this study, for the new area minus the old.",
                pilot.statistic,
                marks=3,
                decimals=2,
                tolerance=0.02,
                working="The same people had both scans, so the test is DeLong's paired one. The "
                rf"difference has the variance $\hat V = {s1:.3f}/{n} + {s0:.3f}/{n} = "
                rf"{paired:.6f}$. So $z = {gain}/\sqrt{{\hat V}} = {gain}/{sqrt(paired):.4f}$.",
            ),
            Choice(
                "What does the 95% Wald interval of the difference support?",
                right=verdict,
                wrong=verdicts,
                marks=2,
                working=rf"The interval is ${gain} \pm 1.96 \times {sqrt(paired):.4f}$, from "
                f"${interval.low:.3f}$ to ${interval.high:.3f}$. {reason}",
            ),
            Number(
                "How many people per class does that test need, for a power of 0.8 at the "
                "smallest gain that would matter? Round up, and add nothing for safety.",
                size,
                marks=2,
                decimals=0,
                tolerance=ceil(size / 100),  # enough for a standard error with four decimals
                working=f"The gain of {gap} must be $1.96 + 0.84 = 2.8$ standard errors, and the "
                "variance is inversely proportional to the number of people. So "
                rf"$n = {n} \times 2.8^2 \times \hat V/{gap}^2 = {needed:.2f}$.",
            ),
            Essay(
                "A referee adds the squares of the two standard errors in the table, and uses "
                "that as the variance of the difference. Find the referee's $z$. Explain whether "
                "that variance suits this study, and how it affects the chance of finding a real "
                "gain.",
                marks=3,
                working=rf"The referee has $z = {gain}/\sqrt{{{unpaired:.6f}}} = {z_unpaired:.2f}$ "
                "(1 mark). That variance suits independent areas, but these come from the same "
                "people. They rise and fall together, so much of their error cancels in the "
                "difference (1 mark). The referee's variance is too large, so real gains are "
                "missed more often (1 mark).",
            ),
        ],
    )


PROBLEMS = [rapid_test_in_the_field, one_lost_placement, paired_pilot_of_two_scans]
