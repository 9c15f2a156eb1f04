from measure.games.oversized import CASES, LOOPS, cli_with_memory_limit  # noqa: F401
