"""Checks that follow the story's routes."""
