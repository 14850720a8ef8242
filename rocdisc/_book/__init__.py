"""What builds the book: a Sphinx extension, and the command that refreshes stored outputs."""
