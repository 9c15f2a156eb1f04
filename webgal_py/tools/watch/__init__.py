"""`play --watch`: the running game follows its files."""
