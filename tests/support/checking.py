"""Checks a game in this process, and plays the routes that the check prints."""

from webgal_py import run_story
from webgal_py.project.game import open_game
from webgal_py.tools.check.checker import check


class CheckResult:
    def __init__(self, game, *lines, file=None):
        if lines:
            game.scene(*lines)
        self.root = game.root
        self.report = check(open_game(game.root / file if file else game.root))
        self.faults = [finding.to_json() for finding in self.report.findings]
        self.summary = self.report.summary

    @property
    def found(self):
        return [(fault["code"], fault["line"]) for fault in self.faults]

    @property
    def places(self):
        return [(fault["code"], fault["file"], fault["line"]) for fault in self.faults]

    @property
    def endings(self):
        return [tuple(e.origin) for e in self.summary.routes.endings if e.is_reached]

    def only(self, code):
        assert [fault["code"] for fault in self.faults] == [code]
        return self.faults[0]

    def replay(self, fault, stop=200):
        route = {key: fault[key] for key in ("choose", "inputs", "seed") if key in fault}
        return run_story(self.root, stop=stop, **route)

    def is_reproduced(self, fault):
        keys = ("event", "code", "file", "line")
        return any(all(event.get(k) == fault[k] for k in keys) for event in self.replay(fault))
