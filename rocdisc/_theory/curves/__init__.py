"""Chapters 3 to 6 and 17: whole curves, of a sample, of a population and of a model."""
