"""Keys, clicks and controllers, and what they do."""
