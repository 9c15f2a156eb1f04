from measure.games.oversized import CASES, LOOPS, capped  # noqa: F401
