"""scikit-learn classifiers, thin over the mathematics."""
