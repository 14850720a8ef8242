"""What each explorer asks a class. A test holds their computed numbers to the cards.

Links on slides name a scene, so a name is kept for good.
"""

from rocdisc.widgets import Scene

PRIOR_AND_THRESHOLD = [
    Scene(
        "Equal priors",
        "The shaded area is the true error. Which threshold makes it smallest?",
        "The one where the curves cross. We then pay the lower curve everywhere, and r is 1/2.",
        {"c": 1},
    ),
    Scene(
        "A rare class",
        "The threshold is at its best. Which way must it move if class 1 becomes rare?",
        "To the right, to 1.69. The orange curve sinks, so the rule asks for stronger evidence.",
        {"prior": 0.2, "c": 1.7},
        setup={"c": 1},
    ),
]
GAUSSIAN_BOUNDARY = [
    Scene(
        "A tight class",
        "Class 1 becomes tighter in every direction. Which class wins far behind it?",
        "Class 0. Far away the wider class has the higher density, so class 1 keeps an ellipse.",
        {"across": 0.6, "up": 0.6},
    ),
    Scene(
        "Tight one way",
        "Now class 1 stays tight across, but grows wide upward. What is the surface?",
        "A hyperbola. Each class wins in the direction in which it is the wider.",
        {"up": 2},
        setup={"across": 0.6, "up": 0.6},
    ),
]
LEARNING_ROUTES = [
    Scene(
        "More data",
        "Even the best line does badly on these clusters. Will 640 cases cure it?",
        "No. The true error is still 0.343, and the Bayes error is 0.113. No line separates them.",
        {"n": 640},
        setup={"classes": "two clusters each"},
    ),
    Scene(
        "No mistakes",
        "What will be the apparent error of one nearest neighbour? And its true error?",
        "The apparent error is 0, since each case is its own neighbour. The true error is far "
        "above the Bayes error.",
        {"method": "2: one nearest neighbour"},
        setup={"method": "3: LDA", "n": 640},
    ),
]
THRESHOLD_ON_DENSITIES = [
    Scene(
        "A lax threshold",
        "The threshold moves left. What happens to the sensitivity, and to the specificity?",
        "The sensitivity rises to 0.977, and the specificity falls to 0.500. One is bought with "
        "the other.",
        {"c": 0},
    ),
    Scene(
        "A useless feature",
        "What is the curve when the two classes have the same density?",
        "The diagonal. Every threshold calls the same share of both classes.",
        {"distance": 0, "c": 0.5},
    ),
]
THRESHOLD_ON_DATA = [
    Scene(
        "Miss none",
        "This rule misses 51 cancers and raises 12 false alarms. What will it cost to miss none?",
        "Most of the benign masses become false alarms: the specificity falls to 0.213.",
        {"c": 10.8},
    ),
]
TWO_FEATURES = [
    Scene(
        "Curves that cross",
        "A dominates B. If B varies more among the positives, can it beat A anywhere?",
        "Yes, where false alarms must be rare. At an FPF of 0.01, B finds 0.329 and A finds 0.204.",
        {"sd": 3, "t": 0.01},
    ),
]
TRANSFORMED_AXIS = [
    Scene(
        "Stretch",
        "We replace x by exp(x / 4), which stretches the large values. Does the curve change?",
        "Not at all. The order of the cases is the same, and the area is still 0.938.",
        {"h": "exp(x / 4)"},
    ),
    Scene(
        "Fold",
        "And if we replace x by its distance from 14?",
        "Now it changes. The fold puts small benign masses among the large malignant ones.",
        {"h": "|x − 14|"},
    ),
]
CURVE_CONSTRUCTION = [
    Scene(
        "F and G cross",
        "Here G lies below F. What does the ROC curve do where F and G cross?",
        "It crosses the diagonal. The gaps above F and above G are the two coordinates.",
        {"model": "normal, different spreads", "t": 0.5},
    ),
]
PAIR_GRID = [
    Scene(
        "Sort the patients",
        "A tile is orange if the malignant mass is the larger. What shape do the orange tiles "
        "make once the patients are sorted?",
        "The region under the ROC curve. So the area, 0.708, is the share of pairs ranked right.",
        {"sort": True},
        setup={"pairs": 48},
    ),
]
STAIRCASE = [
    Scene(
        "The walk",
        "The threshold walks left through the sample. Where does the point go at each case?",
        "Up for a malignant mass, and right for a benign one, until it reaches (1, 1).",
        {"seen": 18},
    ),
    Scene(
        "Ties",
        "We round the values, so that some are shared by both classes. Which way is the step then?",
        "Both ways at once. The straight line across the tied pairs counts each of them one half.",
        {"rounding": "to the nearest 2"},
        setup={"seen": 18},
    ),
]
SAMPLING_VARIATION = [
    Scene(
        "Ten a class",
        "The true area is 0.8, and a study has 10 patients in each class. How low can it come out?",
        "In these 50 studies, as low as 0.400. The estimates are centred, but they scatter widely.",
        {"drawn": 50},
        setup={"n": 10, "drawn": 1},
    ),
    Scene(
        "Four times as many",
        "We go from 25 patients in each class to 100. What happens to the scatter?",
        "It is about halved. The standard deviation falls like one over the square root of n.",
        {"n": 100},
        setup={"drawn": 50},
    ),
]
BINORMAL_SHAPES = [
    Scene(
        "The hook",
        "On probit axes the curve is a line with slope b. What must happen if b is not 1?",
        "The line crosses the diagonal, so part of the curve is worse than guessing.",
        {"b": 0.5, "view": "top right corner"},
    ),
]
ROTATING_DIRECTION = [
    Scene(
        "Signal and noise",
        "Near this angle the gap between the means is widest. Is the area largest here too?",
        "No, it rises until 38 degrees, to 0.8921. The spread shrinks faster than the gap does.",
        {"angle": 38, "reveal": True},
        setup={"angle": 26},
    ),
]
LINEAR_ENVELOPE = [
    Scene(
        "A strict test",
        "Here the direction with the largest area is also the best. Is it still the best at an "
        "FPF of 0.01?",
        "No. It finds 0.2546 of the positives, and another direction finds 0.4265.",
        {"t": 0.01},
        setup={"t": 0.184},
    ),
]
INTERVAL_COVERAGE = [
    Scene(
        "Wald's misses",
        "The true area rises to 0.95. On which side will Wald's intervals miss it?",
        "Above. A lucky sample has a high area and a small estimated variance at the same time.",
        {"area": 0.95},
    ),
    Scene(
        "The logit",
        "The same samples, with the interval made on the logit scale. What changes?",
        "The intervals reach further down, and far more of them cover the truth.",
        {"method": "logit"},
        setup={"area": 0.95},
    ),
]
COST_LINE = [
    Scene(
        "A rare disease",
        "Only one patient in ten is ill. Which way do the line and the threshold move?",
        "The line gets steeper, and the threshold rises: there are more people to alarm falsely.",
        {"prevalence": 0.1},
    ),
    Scene(
        "A costly miss",
        "What must a miss cost for the slope to be 1 again? Will a positive mean the same?",
        "Nine false alarms. The rule is as before, but its positive predictive value is only 0.73.",
        {"cost": 9},
        setup={"prevalence": 0.1},
    ),
]
COUPLING_TRIANGLE = [
    Scene(
        "Agreement",
        "Each opinion is a line in the triangle. What do the lines do when they are consistent?",
        "They meet in one point, and the divergence there is 0.",
        {"r12": 0.8, "r13": 0.8, "r23": 0.5, "sweep": 8},
    ),
    Scene(
        "A circle",
        "Class 1 beats 2, class 2 beats 3, and class 3 beats 1, each by 0.9. What is the answer?",
        "One third each, by every method. The large divergence warns that the models disagree.",
        {"r12": 0.9, "r13": 0.1, "r23": 0.9, "sweep": 8},
    ),
]
IRRELEVANT_CLASSIFIER = [
    Scene(
        "The 19%",
        "Class 1 beats both rivals. Can the model of 2 against 3, which never saw class 1, "
        "overturn that?",
        "Yes, if it is confident enough either way: for 19.0% of its possible answers.",
        {"r23": 0.92},
    ),
    Scene(
        "Discount it",
        "A correcting classifier says that the case is hardly 2 or 3. Does that help?",
        "Yes. Weighted by its relevance, this opinion can no longer change the decision.",
        {"method": "moreira_mayoraz", "s23": 0.2},
        setup={"r23": 0.92},
    ),
]
COUPLED_REGIONS = [
    Scene(
        "Tied votes",
        "With LDA, the vote is tied where three boundaries fail to meet. Will QDA have ties?",
        "None. Its pair models share their densities, so their opinions are consistent.",
        {"base": "QDA"},
    ),
]
MOST_POWERFUL_TEST = [
    Scene(
        "Spend the budget",
        "We may raise false alarms in 10% of the negatives. Which grades do we call positive?",
        "Those with the highest likelihood ratios. A coin buys 0.600 of the last one.",
        {"alpha": 0.1},
        setup={"alpha": 0},
    ),
    Scene(
        "No coin",
        "We keep the order of the ratios, but forbid the coin. What happens?",
        "This test stops at the last vertex that it can afford, and the power falls to 0.240.",
        {"coin": False},
    ),
]
OUTCOME_BY_OUTCOME = [
    Scene(
        "The second outcome",
        "The first outcome to call positive is 11: both say yes. Which is the second?",
        "It is 00. These classifiers agree among the positives, so agreement is itself evidence.",
        {"taken": 2},
    ),
]
DEPENDENCE = [
    Scene(
        "Nested",
        "The classifiers become nested in both classes. What is left of the gain over the hull?",
        "Nothing. AND and OR are now the classifiers themselves, and both areas are 0.761.",
        {"tie0": 1, "tie1": 1},
    ),
    Scene(
        "In one class",
        "Now they are nested in class 0 only. Is that worse than independence, or better?",
        "Better, here. One outcome is impossible in class 0, so seeing it settles the matter.",
        {"tie0": 1},
    ),
]
OVERFITTING_COUNTS = [
    Scene(
        "Twenty classifiers",
        "We keep 300 training rows, and go from 4 classifiers to 20. What do the counts do?",
        "They are perfect on the training rows and useless on new ones. The shrunk model holds.",
        {"n": 20},
    ),
]
MARKER_REPORT = [
    Scene(
        "Fifty rows",
        "All 569 rows give this interval. How wide will it be with 50?",
        "More than three times as wide. The band now holds very different curves.",
        {"n": 50},
        setup={"n": 569},
    ),
    Scene(
        "The wrong direction",
        "What does a strong marker look like if we declare the wrong direction?",
        "Its curve bows far below the diagonal. Check the direction and the positive class.",
        {"lower": True},
        setup={"marker": "mean_radius", "n": 569},
    ),
]
