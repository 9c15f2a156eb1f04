"""The screens around the story: one module each, and what they are built from."""
