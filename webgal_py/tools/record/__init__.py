"""`record`: a route through a story as an MP4 video."""
