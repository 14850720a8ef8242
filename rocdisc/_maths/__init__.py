"""The mathematics: numpy and scipy only, one module for each idea of the course."""
