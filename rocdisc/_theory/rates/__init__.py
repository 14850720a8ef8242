"""Chapters 3 and 14: the rates of one rule, what follows from them, and their intervals."""
