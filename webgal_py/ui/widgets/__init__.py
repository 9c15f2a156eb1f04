"""The pieces that the interface is drawn from."""
