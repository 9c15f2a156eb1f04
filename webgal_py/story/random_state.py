"""Random numbers whose whole state is one integer, so that it fits in the story's state."""

_MASK = 2**64 - 1


class RandomState:
    """SplitMix64."""

    def __init__(self, state: int) -> None:
        self.state = state

    def draw(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return ((bits ^ bits >> 31) >> 11) / 2**53
