"""The numbers that a running trigger keeps from one step to the next."""

from webgal_py.skills.geometry import Vec


class TriggerMemory(dict[str, float]):
    """All that a trigger keeps between steps, besides names. What it never set is 0."""

    def __missing__(self, key: str) -> float:
        return 0.0

    def vector(self, key: str) -> Vec:
        return Vec(self[f"{key}X"], self[f"{key}Y"], self[f"{key}Z"])

    def keep(self, key: str, vector: Vec) -> None:
        self[f"{key}X"], self[f"{key}Y"], self[f"{key}Z"] = vector

    def gain(self, key: str, total: float) -> float:
        """How much `total` has grown since the last time."""
        gained, self[key] = total - self[key], total
        return gained
