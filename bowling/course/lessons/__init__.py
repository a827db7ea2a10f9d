"""A file for each notebook, with the inputs and the hint of each of its exercises."""
