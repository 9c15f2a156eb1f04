"""A story in other languages. The state holds only the source; text is translated as it shows."""
