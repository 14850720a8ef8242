"""A whole analysis of a table: its numbers, its page, and a form that makes both."""
