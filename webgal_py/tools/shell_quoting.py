"""Quotes a value for a command that the user is to type."""

import os
import re
import shlex


def as_argument(value: object) -> str:
    """Double quotes work in every system's shell; Windows's cmd takes single ones for text."""
    text = str(value)
    if os.name != "nt" and re.search(r'["$`!\\]', text):  # These act even in double quotes.
        return shlex.quote(text)
    return f'"{text}"' if re.search(r"^$|[\s&;()'<>|#*?^\[\]{}]", text) else text
