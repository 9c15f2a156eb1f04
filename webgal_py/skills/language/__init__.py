"""The skill language and the table: text in, checked programs out."""
