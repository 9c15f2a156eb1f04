"""The language server for scenes. `server.py` lists what it answers."""
