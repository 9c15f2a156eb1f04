"""Finds what a player would hit, without playing. `checker` holds the list of checks."""
