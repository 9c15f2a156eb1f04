"""Live2D: the files around a model, and the parameter values that they give at each moment."""
