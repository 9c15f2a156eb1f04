"""What the previewer draws, and its buttons and keys."""
