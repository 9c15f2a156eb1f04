"""The contact sheet. It needs no OpenGL."""
