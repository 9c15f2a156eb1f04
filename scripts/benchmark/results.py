"""Runs the trials that some rows need, turn about, and sets the figures against the targets."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmark.contender import Contender
from benchmark.processes import TrialError
from benchmark.rows import RATES, TRIALS_OF_ART, Row
from benchmark.workload import Workload


@dataclass(frozen=True)
class Entry:
    """One contender's part in a row: samples, or why there are none."""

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
    def rival(self) -> Entry | None:
        """The peer at its best, where it ran in several ways."""
        best = max if self.row.unit in RATES else min
        measured = [peer for peer in self.peers if peer.samples]
        return best(measured, key=lambda p: p.median) if measured else next(iter(self.peers), None)

    @property
    def ratio(self) -> float | None:
        ours, theirs = self.ours.median, self.rival and self.rival.median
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
    rows: Sequence[Row], contenders: Sequence[Contender], workloads: Sequence[Workload], runs: int
) -> list[Result]:
    """We are the first of the contenders."""
    results = []
    for trial in dict.fromkeys(row.trial for row in rows):
        served = [row for row in rows if row.trial == trial]
        families = {contenders[0].family, *(row.peer for row in served)}
        entrants = [c for c in contenders if c.family in families and c.enters(trial)]
        has_art = trial in TRIALS_OF_ART
        for workload in workloads if has_art else workloads[:1]:
            entries = _hold(trial, [row.figure for row in served], entrants, workload, runs)
            for row in served:
                ours, *others = entries[row.figure]
                peers = [entry for entry in others if entry.family == row.peer]
                results.append(Result(row, workload.suffix if has_art else "", ours, peers))
    return sorted(results, key=lambda result: rows.index(result.row))


def _hold(
    trial: str, figures: list[str], entrants: list[Contender], workload: Workload, runs: int
) -> dict[str, list[Entry]]:
    samples: dict[tuple[Contender, str], list[float]] = defaultdict(list)
    excuses = {entrant: "absent" for entrant in entrants if entrant.absence()}
    for run in range(runs):
        print(f"{trial}, {workload.suffix}: run {run + 1} of {runs}", file=sys.stderr)
        # Turn about, so that a change in the machine's load falls on all alike.
        for entrant in reversed(entrants) if run % 2 else entrants:
            if entrant in excuses:
                continue
            try:
                for figure, values in entrant.run(trial, workload).items():
                    samples[entrant, figure] += values
            except TrialError as error:
                excuses[entrant] = "failed"
                print(f"{entrant.title} failed: {error}", file=sys.stderr)

    def entry(entrant: Contender, figure: str) -> Entry:
        if entrant in excuses:
            return Entry(entrant.family, entrant.title, excuse=excuses[entrant])
        return Entry(entrant.family, entrant.title, samples[entrant, figure])

    return {figure: [entry(entrant, figure) for entrant in entrants] for figure in figures}
