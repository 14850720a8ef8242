"""Chapters 7 and 16: linear rules, Properties 7 and 8, and discriminant coordinates."""
