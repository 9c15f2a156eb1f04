"""What the command line and the public API do."""
