"""`build`: a game, Python and the libraries in one archive for each system."""
