"""Chapters 4 and 5: points joined by straight lines, the area under them and their hull."""
