"""The previewer for Live2D and Spine models."""
