"""The frozen story state, one reducer a command, and the runner."""
