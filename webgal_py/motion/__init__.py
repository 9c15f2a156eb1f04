"""Transforms, easing and timelines: a pose as a function of time."""
