"""`translate`: writes and updates a game's `.po` files."""
