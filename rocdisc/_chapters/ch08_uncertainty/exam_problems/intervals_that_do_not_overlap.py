"""Two markers of kidney damage."""

from __future__ import annotations

from math import hypot, sqrt
from random import Random

from scipy.special import ndtr

from rocdisc.problems import Essay, Number, Problem, table

_PROOF = Essay(
    "Prove the inequality from the definition of DeLong's variance, for any study with at least "
    "two patients in each class. Deduce that if the two areas' 95% Wald intervals have no point in "
    "common, and $s_D > 0$, then DeLong's paired test is significant. You may "
    r"assume the Cauchy–Schwarz inequality, $(\sum u_i v_i)^2 \le \sum u_i^2 \sum v_i^2$.",
    marks=5,
    working="The idea is to write all three variances as sums over the same patients.\n\n"
    "1. Let $a_i$ and $b_i$ be the deviations of patient $i$'s two placements from their means in "
    "that patient's class. The paired test uses the difference of the two placements. The mean of "
    "the differences is the difference of the means, so its deviation is $a_i - b_i$ (1 mark).\n"
    "2. In a class of $N_k$ patients, DeLong's variance divides each squared deviation by "
    r"$N_k - 1$ and then by $N_k$. So give patient $i$ the weight $w_i = 1/(N_k (N_k - 1))$. "
    r"Adding over both classes, $s_A^2 = \sum w_i a_i^2$, $s_B^2 = \sum w_i b_i^2$ and "
    r"$s_D^2 = \sum w_i (a_i - b_i)^2$ (1 mark)."
    "\n"
    r"3. Expanding the square gives $s_D^2 = s_A^2 + s_B^2 - 2 \sum w_i a_i b_i$ (1 mark)."
    "\n"
    r"4. Cauchy–Schwarz, with $u_i = a_i \sqrt{w_i}$ and $v_i = b_i \sqrt{w_i}$, shows that the "
    r"last sum is at least $-s_A s_B$. So $s_D^2 \le (s_A + s_B)^2$, and we take roots (1 mark)."
    "\n"
    r"5. The intervals reach $1.96\,s_A$ and $1.96\,s_B$ from their areas. If they do not meet, "
    r"the areas differ by more than $1.96\,(s_A + s_B)$, and so by more than $1.96\,s_D$. Hence "
    "$|z| > 1.96$, which is significant (1 mark).\n\n"
    "Working one class at a time, with sample covariances, is just as good, but step 4 must then "
    "also join the two classes. The triangle inequality for the vectors $u$ and $v$ earns the "
    "marks of steps 3 and 4. Quoting the variance of a difference of two random variables, with no "
    "link to the placements, earns at most those of steps 3 to 5. Step 5 earns its mark by itself.",
)


def _p_value(z: float) -> float:
    return float(2 * ndtr(-z))


def _spreads(rng: Random) -> list[float]:
    """Return two variances, and a covariance that makes the correlation from about 0.5 to 0.8."""
    first, second = rng.sample(range(30, 61, 2), 2)
    return [first / 1000, second / 1000, round(rng.uniform(0.5, 0.8) * sqrt(first * second)) / 1000]


def intervals_that_do_not_overlap(rng: Random) -> Problem | None:
    n1, n0 = rng.choice([40, 50, 60, 80]), rng.choice([100, 120, 150, 200])
    area, gain = rng.randint(76, 83) / 100, rng.randint(4, 7) / 100
    ill, healthy = _spreads(rng), _spreads(rng)
    v_a, v_b, covariance = (one / n1 + zero / n0 for one, zero in zip(ill, healthy, strict=True))
    of_ill, of_healthy = (a + b - 2 * shared for a, b, shared in (ill, healthy))
    error = sqrt(of_ill / n1 + of_healthy / n0)
    low, apart = rng.randint(68, 76) / 100, rng.randint(7, 14) / 100
    reach1, reach2 = rng.randint(5, 7) / 100, rng.randint(4, 5) / 100
    z, least_z = gain / error, 1.96 * apart / (reach1 + reach2)
    # Beyond these, one tail and two would differ by little more than the table's rounding.
    if not (1.2 < z < 2.3 and 1.2 < least_z < 2.3):
        return None
    one_tail = "That is one tail. A difference in favour of the other marker is just as extreme."
    return Problem(
        "Two markers of kidney damage",
        "Two markers, A and B, are measured on the same patients. DeLong's method gives their "
        "areas the standard errors $s_A$ and $s_B$, and the paired test gives the difference of "
        "the areas the standard error $s_D$. In every such study,\n\n"
        r"$$s_D \le s_A + s_B.$$"
        f"\n\nIn a study of {n1} ill and {n0} healthy people, A has the area {area:g} and B has "
        f"{area - gain:g}. The table gives the sample variances of their placements in each class, "
        "and the sample covariance of a patient's two placements. The variance of a difference is "
        "the sum of the two variances, less twice the covariance. Tests are two-sided."
        + table(
            ["class", "variance for A", "variance for B", "covariance"],
            [["ill", *(f"{x:.3f}" for x in ill)], ["healthy", *(f"{x:.3f}" for x in healthy)]],
        ),
        [
            _PROOF,
            Number(
                "Find the lower end of the 95% Wald interval for the area of A.",
                area - 1.96 * sqrt(v_a),
                marks=1,
                working=f"DeLong's variance is ${ill[0]:g}/{n1} + {healthy[0]:g}/{n0}$, whose root "
                f"is $s_A = {sqrt(v_a):.4f}$. Go down from {area:g} by 1.96 times that.",
                mistakes={
                    "You go down by 1.96 variances. Take the root first, to get the standard "
                    "error.": area - 1.96 * v_a,
                    "You divide both sample variances by the number of all the people. Each "
                    "belongs to a mean over its own class.": (
                        area - 1.96 * sqrt((ill[0] + healthy[0]) / (n0 + n1))
                    ),
                },
            ),
            Number(
                "Find the p-value of DeLong's paired test of A against B.",
                _p_value(z),
                marks=2,
                tolerance=0.003,
                working="A difference has the sum of the two variances, less twice the covariance. "
                f"That is {of_ill:g} for the ill, and {of_healthy:g} for the healthy. So $s_D^2 = "
                f"{of_ill:g}/{n1} + {of_healthy:g}/{n0}$, and $z = {gain:g}/{error:.4f}$. The "
                rf"p-value is about $2\,\Phi(-{z:.2f})$.",
                mistakes={
                    "You leave out the covariance, as if the markers came from different people. "
                    "The luck that they share cancels in the difference.": (
                        _p_value(gain / sqrt(v_a + v_b))
                    ),
                    one_tail: _p_value(z) / 2,
                    "You subtract the covariance once. Squaring a difference gives that term "
                    "twice.": _p_value(gain / sqrt(v_a + v_b - covariance)),
                },
            ),
            Number(
                "A paper measures two other markers on one group of patients. It gives only their "
                f"95% Wald intervals, {low - reach1:.2f} to {low + reach1:.2f} and "
                f"{low + apart - reach2:.2f} to {low + apart + reach2:.2f}. What upper bound does "
                "the inequality put on the p-value of their paired test?",
                _p_value(least_z),
                marks=2,
                tolerance=0.003,
                working=f"The areas are the midpoints, which differ by {apart:g}. The standard "
                f"errors are ${reach1:g}/1.96$ and ${reach2:g}/1.96$, so $s_D$ is at most "
                f"${reach1 + reach2:g}/1.96$. So $|z|$ is at least about {least_z:.2f}, and the "
                rf"p-value is at most about $2\,\Phi(-{least_z:.2f})$.",
                mistakes={
                    "You add the two variances, which is right for separate groups of patients. "
                    "With an unknown covariance, only the sum of the standard errors is safe.": (
                        _p_value(1.96 * apart / hypot(reach1, reach2))
                    ),
                    "You take half an interval's width as its standard error. That distance is "
                    "1.96 standard errors.": _p_value(least_z / 1.96),
                    one_tail: _p_value(least_z) / 2,
                },
            ),
        ],
        normal_table=True,
    )
