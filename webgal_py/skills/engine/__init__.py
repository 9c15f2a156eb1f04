"""A fight while it runs. Everything here is mutable; `skills/state.py` is not."""
