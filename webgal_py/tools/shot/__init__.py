"""`shot`: one frame of a story."""
