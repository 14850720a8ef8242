"""Worn bearings."""

from __future__ import annotations

from math import ceil, sqrt
from random import Random

from rocdisc.problems import Essay, Number, Problem

_OPTIMISM = Essay(
    "Another engineer chooses Youden's cutoff on a sample of worn and sound bearings, and can get "
    "no more of them. Its index in that sample is optimistic. Describe a way to estimate the "
    "index that it will have on new bearings.",
    marks=2,
    working="Split the bearings into folds. Hide each fold in turn, and choose Youden's cutoff "
    "afresh from the others (1 mark). Classify the hidden bearings by that cutoff, and work out "
    "the index from all these decisions (1 mark). The bootstrap is just as good: choose afresh in "
    "each resample (1 mark), and subtract the mean fall from resample to original sample "
    "(1 mark). Keeping the original cutoff throughout earns nothing, since it is the choosing "
    "that causes the optimism.",
)


def _choice_from_a_few(rng: Random) -> Number:
    n, (rank, place) = rng.randint(9, 19), rng.choice([(2, "second"), (3, "third")])
    return Number(
        f"For a new kind of bearing, she measures {n} worn ones, and puts the cutoff a hair below "
        f"the {place} lowest of their values. Over many such studies, what is the mean of the "
        "cutoff's true sensitivity? Hint: one more worn bearing is equally likely to take any rank "
        "among them all.",
        (n + 1 - rank) / (n + 1),
        marks=2,
        working=f"Draw one more worn bearing. All {n + 1} are drawn alike, so the newcomer is "
        "equally likely to have any rank among them. It is missed if its rank is at most "
        f"{rank}. So it is found with probability ${n + 1 - rank}/{n + 1}$, although every study "
        f"reports ${n + 1 - rank}/{n}$.",
        mistakes={
            "That is the sensitivity on the bearings that chose the cutoff. Ask where a new worn "
            "bearing would rank among them.": (n + 1 - rank) / n,
            "That is for a cutoff below the lowest value. A newcomer is also missed in the gaps "
            "between the values that lie below this cutoff.": n / (n + 1),
            "You count the bearing at the cutoff as missed, but keep the old total. A newcomer has "
            "one more possible rank than there are bearings.": (n - rank) / n,
        },
    )


def _check_on_new_bearings(rng: Random) -> Number | None:
    n, q = rng.choice([60, 80, 100, 120, 160, 200]), rng.choice([0.6, 0.65, 0.7, 0.75])
    deviation = sqrt(q * (1 - q) / n)
    needed = n * (q + 1.96 * deviation)
    if not 0.1 < needed % 1 < 0.9:
        return None
    return Number(
        f"She will try a fixed cutoff on {n} new worn bearings. What is the least number "
        "that it must find, for a two-sided test at 0.05 to put its sensitivity significantly "
        f"above {q:g}? Use the normal curve, with the standard deviation that the null "
        "hypothesis gives.",
        ceil(needed),
        marks=2,
        decimals=0,
        working=f"The null hypothesis is a sensitivity of {q:g}. If it is true, the share found "
        rf"has the standard deviation $\sqrt{{{q:g} \times {1 - q:g}/{n}}} = {deviation:.4f}$. So "
        rf"the share must exceed ${q:g} + 1.96 \times {deviation:.4f}$. Times {n}, that is "
        f"{needed:.1f}, and we round up.",
        mistakes={
            "That number is not quite significant. Take the standard deviation under the null "
            "hypothesis, and not at the observed share, and then round up.": ceil(needed) - 1,
            "That puts only the estimate above the target. It must be significantly above it, "
            "so allow for luck.": round(n * q) + 1,
        },
    )


def cutoff_for_worn_bearings(rng: Random) -> Problem | None:
    prevalence = rng.choice([0.1, 0.2, 0.3])
    tpf, fpf = rng.choice([0.7, 0.75, 0.8, 0.85]), rng.choice([0.1, 0.15, 0.2])
    k0, k1 = rng.choice([20, 40, 50]), rng.choice([100, 150, 200, 300])
    found, alarms = prevalence * tpf, (1 - prevalence) * fpf
    missed, flagged = prevalence - found, found + alarms
    cost, blind = k0 * alarms + k1 * missed, [k0 * (1 - prevalence), k1 * prevalence]
    check = _check_on_new_bearings(rng)
    if check is None or min(blind) < cost + 1:
        return None
    cleared = 1 - flagged - missed
    return Problem(
        "Worn bearings",
        "An engineer flags a bearing when its vibration is above a cutoff. Worn bearings are the "
        "positives, and no two bearings have the same value.\n\n"
        f"Years of use show that {100 * prevalence:g}% of the bearings in service are worn. The "
        f"cutoff that she has adopted flags {100 * tpf:g}% of the worn ones, and "
        f"{100 * flagged:g}% of all the bearings. A flagged bearing is replaced. Replacing a sound "
        f"one wastes £{k0}, and leaving a worn one in place costs £{k1}.",
        [
            Number(
                "Find the negative predictive value of the adopted cutoff in service.",
                cleared / (1 - flagged),
                marks=2,
                working=f"Of 1,000 bearings, {1000 * prevalence:g} are worn. The cutoff flags "
                f"{1000 * found:g} of these, and misses {1000 * missed:g}. It passes "
                f"{1000 * (1 - flagged):g} bearings in all, so {1000 * cleared:g} of those are "
                f"sound. The NPV is ${1000 * cleared:g}/{1000 * (1 - flagged):g}$.",
                mistakes={
                    "That is the specificity, a share of the sound bearings. The NPV is a share "
                    "of those that are not flagged.": 1 - fpf,
                    "You take the share of all the bearings that are flagged as the FPF. It "
                    "includes the worn ones that are found.": (
                        1 / (1 + missed / ((1 - prevalence) * (1 - flagged)))
                    ),
                    "That is the positive predictive value. Start from the bearings that are not "
                    "flagged.": found / flagged,
                },
            ),
            Number(
                "With no measurement, the firm would replace every bearing or none, whichever is "
                "cheaper. How many pounds for each bearing does the adopted cutoff save, on "
                "average?",
                min(blind) - cost,
                marks=2,
                decimals=2,
                working=f"Of all the bearings, a share ${flagged:g} - {found:g} = {alarms:g}$ are "
                rf"false alarms, and {missed:g} are misses. So the cutoff costs ${k0} \times "
                rf"{alarms:g} + {k1} \times {missed:g} = {cost:g}$. Replacing all costs ${k0} "
                rf"\times {1 - prevalence:g} = {blind[0]:g}$, and replacing none costs ${k1} "
                rf"\times {prevalence:g} = {blind[1]:g}$. Subtract {cost:g} from the smaller.",
                mistakes={
                    "You compare with the dearer of the two blind policies. The firm would have "
                    "chosen the cheaper.": max(blind) - cost,
                    "You count every flagged bearing as wasted. Only the sound ones among them "
                    "are false alarms.": min(blind) - cost - k0 * found,
                    "That is the cutoff's own cost. Subtract it from the cost with no "
                    "measurement.": cost,
                },
            ),
            _choice_from_a_few(rng),
            check,
            _OPTIMISM,
        ],
    )
