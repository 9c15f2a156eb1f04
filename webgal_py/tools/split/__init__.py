"""`split`: whole images of one character as a body and small patches."""
