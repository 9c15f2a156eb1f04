"""`import-psd`: a layered Photoshop file as a character's folder."""
