"""The character previewer, and its contact sheet. Only `window` needs a window."""
