"""A student's notebooks, in JupyterLab."""
