"""Character templates, and the layers that a list of items stands for."""
