"""Finding, trusting and running the makers' scripts."""
