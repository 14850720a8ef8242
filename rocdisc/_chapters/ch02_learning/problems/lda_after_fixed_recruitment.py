"""From the study to the clinic."""

from __future__ import annotations

import math
from random import Random

import numpy as np
from scipy import special

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, table


def _sample_with(size: int, mean: float, variance: float) -> np.ndarray:
    """Return a sample with these summaries. LDA sees nothing else of it."""
    steps = np.arange(size)
    return mean + math.sqrt(variance) * (steps - steps.mean()) / steps.std(ddof=1)


def lda_after_fixed_recruitment(rng: Random) -> Problem | None:
    n0, n1 = rng.sample([11, 16, 21, 31, 41, 61], 2)
    variance0, variance1 = rng.sample(range(8, 26), 2)
    pooled = ((n0 - 1) * variance0 + (n1 - 1) * variance1) / (n0 + n1 - 2)
    mean0, gap = rng.randint(20, 40), rng.randint(5, 10)
    midpoint = mean0 + gap / 2
    x = mean0 + rng.randint(2, gap + 2)
    percent = rng.choice([5, 10, 20, 50, 60, 70, 75])
    prior, share = percent / 100, n1 / (n0 + n1)
    log_ratio = gap / pooled * (x - midpoint)
    log_odds = log_ratio + math.log(prior / (1 - prior))
    if pooled % 1 or abs(prior - share) < 0.1 or x == midpoint or abs(log_odds) > 2.5:
        return None
    sample = [*_sample_with(n0, mean0, variance0), *_sample_with(n1, mean0 + gap, variance1)]
    model = rd.GaussianBayes().fit(np.reshape(sample, (-1, 1)), [0] * n0 + [1] * n1)
    at_zero, at_one, at_x = model.decision_function([[0], [1], [x]])
    threshold = -at_zero / (at_one - at_zero)
    posterior = 1 / (1 + math.exp(-at_x) * n1 / n0 * (1 - prior) / prior)
    outcomes = [
        "It has more misses and fewer false alarms.",
        "It has fewer misses and more false alarms.",
        "It has fewer misses and fewer false alarms.",
        "It has just as many mistakes of each kind.",
    ]
    outcome = outcomes.pop(0 if prior < share else 1)
    return Problem(
        "From the study to the clinic",
        "A study recruits a fixed number of healthy people and, separately, a fixed number of "
        "patients with a liver disease, the positive class. It measures the level $x$ of an "
        "enzyme. Each variance in the table was computed with the divisor $N_k - 1$, where $N_k$ "
        "is the size of the class."
        + table(
            ["class", "people", "mean", "variance"],
            [["healthy", n0, mean0, variance0], ["ill", n1, mean0 + gap, variance1]],
        )
        + f"LDA is fitted to the study, for use in a clinic where {percent}% of the people are "
        "ill. Within each class, the enzyme behaves there as it does in the study.",
        [
            Number(
                "Find the pooled variance.",
                model.covariances_[0].item(),
                marks=1,
                decimals=1,
                working=rf"It is $S = ({n0 - 1} \times {variance0} + {n1 - 1} \times {variance1})"
                f"/{n0 + n1 - 2} = {pooled:g}$.",
                mistakes={
                    "You take the plain mean of the two variances. The larger class must get more "
                    "weight.": (variance0 + variance1) / 2,
                    "You multiply each variance by $N_k$. To get back its sum of squares, multiply "
                    "by the divisor that was "
                    "used.": (n0 * variance0 + n1 * variance1) / (n0 + n1 - 2),
                },
            ),
            Number(
                "At first, the priors are estimated by the study's shares. Above which value of "
                "$x$ does LDA then classify a person as ill?",
                threshold,
                marks=3,
                decimals=2,
                tolerance=0.02,
                working=f"The means are {gap} apart, with the midpoint {midpoint:g}. So the log "
                rf"odds are $({gap}/{pooled:g})(x - {midpoint:g}) + \log({n1}/{n0})$. They are 0 "
                rf"at $x = {midpoint:g} - ({pooled:g}/{gap}) \log({n1}/{n0}) = {threshold:.2f}$.",
                mistakes={
                    "That is the midpoint of the means, which is the threshold only for equal "
                    "priors. The study's classes differ in size.": midpoint,
                    "You have moved from the midpoint the wrong way. The larger class gains "
                    "ground, so check the sign of the priors' term.": 2 * midpoint - threshold,
                    "You take the logarithm to base 10. Log odds use the natural one, which is ln "
                    "on a calculator.": midpoint - pooled / gap * math.log10(n1 / n0),
                },
            ),
            Number(
                f"A person in the clinic has $x = {x}$. Estimate the probability of illness, with "
                "the fit corrected for the clinic.",
                posterior,
                marks=2,
                tolerance=0.002,
                working="Put the clinic's prior odds in place of the study's. "
                rf"The log odds are $({gap}/{pooled:g})({x} - {midpoint:g}) + \log({percent}/"
                f"{100 - percent}) = {log_odds:z.3f}$. So the odds are {math.exp(log_odds):.3f}, "
                f"and the probability is {posterior:.3f}.",
                mistakes={
                    "That is the probability for a person in the study, whose share of ill people "
                    "the researchers chose. Use the clinic's prior odds.": special.expit(at_x),
                    "You put in the clinic's prior odds, but leave the study's in as well. Take "
                    "those out first.": special.expit(log_odds + math.log(n1 / n0)),
                },
            ),
            Choice(
                "Over a long time in the clinic, how does the rule with the corrected priors "
                "compare with the uncorrected one?",
                right=outcome,
                wrong=outcomes,
                marks=2,
                working=f"The ill are {share:.0%} of the study and {percent}% of the clinic. So "
                f"the correction {'lowers' if prior < share else 'raises'} the log odds at every "
                f"$x$, and {'fewer' if prior < share else 'more'} people of both classes are "
                "classified as ill. One kind of mistake is traded for the other.",
                mistakes={
                    "The correction only moves the threshold. Ask whether a move in either "
                    "direction can cut both kinds of "
                    "mistake.": "It has fewer misses and fewer false alarms.",
                    "Compare the share of ill people in the clinic with that in the study. Then "
                    "ask whether the correction classifies more people as ill, or "
                    "fewer.": outcomes[0],
                },
            ),
            Essay(
                "A colleague says that the correction would be needless if the study had recruited "
                "a hundred times as many people of each class. What would that improve, and what "
                "would it leave wrong?",
                marks=2,
                working="The means and the pooled variance would be more precise "
                "(1 mark). But the share of ill people would still be "
                "the one that the researchers chose. The rule would aim at the study's mixture, "
                "and not at the clinic's (1 mark).",
            ),
        ],
    )
