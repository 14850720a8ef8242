"""A lecturer's edition: a book in, and a book out. Every output reads the second alone."""
