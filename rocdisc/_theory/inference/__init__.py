"""Chapters 8, 14, 15 and 19: how far a sample's area, curve and cutoffs can be trusted."""
