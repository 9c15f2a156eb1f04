"""Makes OpenGL match the story state."""
