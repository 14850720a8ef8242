"""Chapters 17 and 18: predicted probabilities, how true and how useful they are."""
