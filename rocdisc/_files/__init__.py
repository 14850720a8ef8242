"""Read tables as people save them, and write files whole."""
