"""The coding exercises, one for each chapter, and the check that a student runs on them."""
