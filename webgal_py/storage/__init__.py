"""The files that belong to the player: saves, options and progress."""
