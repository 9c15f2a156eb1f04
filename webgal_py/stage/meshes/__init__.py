"""Draws the triangles of a Live2D or Spine figure into its texture."""
