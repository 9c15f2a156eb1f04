"""Skill timelines: their language, their table, and the fight that they play out."""
