"""Text layout, the theme and the widgets."""
