"""Draws fights. It is imported only when a story has one."""
