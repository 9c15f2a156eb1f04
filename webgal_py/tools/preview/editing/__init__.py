"""Changes to `figure.json`: holding them, undoing them and writing them."""
