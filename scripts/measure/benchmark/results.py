"""Runs the trials that the chosen rows need, and compares the figures with their targets."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from measure.benchmark import model_game
from measure.benchmark.engine import Engine
from measure.benchmark.processes import TrialError
from measure.benchmark.rows import RATES, TRIALS_OF_ART, Row
from measure.benchmark.workload import Workload


@dataclass(frozen=True)
class Entry:
    """One engine's part in a row: samples, or why there are none."""

    family: str
    title: str
    samples: Sequence[float] = ()
    excuse: str = ""

    @property
    def median(self) -> float | None:
        return median(self.samples) if self.samples else None


@dataclass(frozen=True)
class Result:
    row: Row
    art: str  # empty where the pictures play no part
    ours: Entry
    peers: Sequence[Entry]

    @property
    def best_peer(self) -> Entry | None:
        """The peer at its best, where it ran in several ways."""
        best = max if self.row.unit in RATES else min
        measured = [peer for peer in self.peers if peer.samples]
        return best(measured, key=lambda p: p.median) if measured else next(iter(self.peers), None)

    @property
    def ratio(self) -> float | None:
        ours, theirs = self.ours.median, self.best_peer and self.best_peer.median
        return ours / theirs if ours is not None and theirs else None

    @property
    def is_met(self) -> bool | None:
        row, ours, ratio = self.row, self.ours.median, self.ratio
        if row.bound is not None and ours is not None:
            return ours >= row.bound if row.unit in RATES else ours < row.bound
        if row.ratio is None or ratio is None:
            return None
        return ratio >= row.ratio if row.unit in RATES else ratio <= row.ratio


def measure(
    rows: Sequence[Row], engines: Sequence[Engine], workloads: Sequence[Workload], runs: int
) -> list[Result]:
    """We are the first of the engines."""
    results = []
    for trial, window in dict.fromkeys((row.trial, row.window) for row in rows):
        served = [row for row in rows if (row.trial, row.window) == (trial, window)]
        families = {engines[0].family, *(row.peer for row in served)}
        taking_part = [e for e in engines if e.family in families and e.supports(trial)]
        has_art = trial in TRIALS_OF_ART
        for workload in workloads if has_art else workloads[:1]:
            figures, sized = [row.figure for row in served], workload._replace(window=window)
            entries = _run_trial(trial, figures, taking_part, sized, runs)
            for row in served:
                ours, *others = entries[row.figure]
                peers = [entry for entry in others if entry.family == row.peer]
                results.append(Result(row, workload.suffix if has_art else "", ours, peers))
    return sorted(results, key=lambda result: rows.index(result.row))


def _run_trial(
    trial: str, figures: list[str], engines: list[Engine], workload: Workload, runs: int
) -> dict[str, list[Entry]]:
    samples: dict[tuple[Engine, str], list[float]] = defaultdict(list)
    excuses = {engine: "absent" for engine in engines if engine.install_hint()}
    if trial in model_game.TRIALS and (hint := model_game.install_hint(workload.game.parent)):
        print(f"{trial}: {hint}", file=sys.stderr)
        excuses = dict.fromkeys(engines, "absent")
    elif trial in model_game.TRIALS:
        workload = model_game.build(workload)
    for run in range(runs):
        print(f"{trial}, {workload.suffix}: run {run + 1} of {runs}", file=sys.stderr)
        # In alternating order, so that a change in the machine's load falls on all alike.
        for engine in reversed(engines) if run % 2 else engines:
            if engine in excuses:
                continue
            try:
                for figure, values in engine.run(trial, workload).items():
                    samples[engine, figure] += values
            except TrialError as error:
                excuses[engine] = "failed"
                print(f"{engine.title} failed: {error}", file=sys.stderr)

    def entry(engine: Engine, figure: str) -> Entry:
        if engine in excuses:
            return Entry(engine.family, engine.title, excuse=excuses[engine])
        return Entry(engine.family, engine.title, samples[engine, figure])

    return {figure: [entry(engine, figure) for engine in engines] for figure in figures}
