"""Every use of pyglet's private parts. Check each before raising its bound in pyproject.toml.

The first import of `pyglet.gl` fixes pyglet's platform, so import the modules that define windows
only once its options are set.
"""
