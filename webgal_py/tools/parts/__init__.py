"""`import-parts`: a folder of part images as a character's folder."""
