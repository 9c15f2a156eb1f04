"""The save format: a `Save` to JSON and back, into scenes that may have been edited since."""
