"""The mathematics: numpy and scipy only, one module for each idea of the course.

`arguments`, `columns`, `validation` and `pair_matrices` hold no formulas. They check the input.
"""
