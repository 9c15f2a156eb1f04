"""One line of text that is being edited."""

import unicodedata

from webgal_py.project import limits


class TextField:
    """It starts with all of its text selected, so that typing replaces a default."""

    def __init__(self, text: str) -> None:
        self.text = text[: limits.INPUT_LENGTH]
        self.caret = len(self.text)
        self.is_selected = bool(text)

    def select_all(self) -> None:
        self.caret, self.is_selected = len(self.text), bool(self.text)

    def insert(self, typed: str) -> None:
        typed = "".join(c for c in typed if unicodedata.category(c) not in ("Cc", "Zl", "Zp"))
        if not typed:
            return
        if self.is_selected:
            self.erase(0)
        before = self.text[: self.caret] + typed[: limits.INPUT_LENGTH - len(self.text)]
        # Windows sends a character beyond U+FFFF as two halves, one at a time.
        before = before.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        self.text, self.caret = before + self.text[self.caret :], len(before)

    def erase(self, step: int) -> None:
        """The selection, else the character before (-1) or after (1) the caret."""
        start, end = sorted((self.caret, max(0, self.caret + step)))
        if self.is_selected:
            start, end = 0, len(self.text)
        self.text, self.caret = self.text[:start] + self.text[end:], start
        self.is_selected = False

    def move(self, steps: int) -> None:
        self.caret = min(max(0, self.caret + steps), len(self.text))
        self.is_selected = False
