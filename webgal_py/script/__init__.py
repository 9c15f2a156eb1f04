"""Scene text to statements: lines, arguments, expressions and rich text."""
