"""What ends a fight's work when it passes a limit."""

from webgal_py.diagnostics import Diagnostic


class LimitExceeded(Exception):
    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        message = f"{problem}, so every skill, impact and buff is stopped"
        hint = "look for a skill that sends itself, a speed of 0, or a section that is far too long"
        self.diagnostic = Diagnostic("error", "runaway-skill", message, hint)
