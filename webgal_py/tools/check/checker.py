"""Runs the checks on a game, a scene, a JSON file or a .dsl file.

To add a check, write a function from the manuscript to its diagnostics, and list it here.
"""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game
from webgal_py.tools.check import (
    assets,
    prose,
    references,
    rehearsal,
    side_files,
    skills,
    spelling,
    wording,
)
from webgal_py.tools.check.findings import Finding, Findings
from webgal_py.tools.check.manuscript import Manuscript
from webgal_py.tools.check.routes import Exploration, explore

Check = Callable[[Manuscript], Iterable[Diagnostic]]

# These come first, so that a broken file is reported once, and not at each line that uses it.
OF_SIDE_FILES: tuple[Check, ...] = (
    side_files.check_config,
    side_files.check_flowchart,
    side_files.check_characters,
    side_files.check_animations,
    skills.check_skills,
)
OF_SCENES: tuple[Check, ...] = (
    rehearsal.check_lines,
    spelling.check_spelling,
    prose.check_prose,
    references.check_variables,
    references.check_targets,
    references.check_labels,
    skills.check_combatants,
    wording.check_glyphs,
    side_files.check_settings_in_scenes,
    side_files.check_skin,
)
# These come after the routes, which find the files whose names are filled in.
OF_ASSETS: tuple[Check, ...] = (assets.check_letter_case, assets.check_content)


@dataclass(frozen=True, slots=True)
class Summary:
    scenes: int
    lines: int
    words: int
    routes: Exploration
    unused: list[str] | None  # None where only one scene was checked


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding] = field(default_factory=list)
    summary: Summary | None = None  # None for a file that is no scene

    def count(self, severity: str) -> int:
        return sum(finding.diagnostic.severity == severity for finding in self.findings)


def check(game: Game) -> Report:
    manuscript, findings = Manuscript(game), Findings()
    only = manuscript.only

    def run(checks: Iterable[Check]) -> None:
        for each in checks:
            for diagnostic in each(manuscript):
                findings.add(diagnostic)

    if only and (only.lower().endswith((".json", ".dsl")) or only.lower() == "config.txt"):
        run([_check_side_file, *OF_ASSETS])
        return Report(list(findings))
    run(OF_SCENES if only else (*OF_SIDE_FILES, *OF_SCENES))
    routes = explore(manuscript, findings)
    run(OF_ASSETS)
    scenes = manuscript.checked_scenes()
    lines = sum(len(scene.statements) for scene in scenes)
    unused = None if only else assets.unused_assets(manuscript)
    summary = Summary(len(scenes), lines, wording.count_words(manuscript), routes, unused)
    return Report([f for f in findings if only in (None, f.diagnostic.file)], summary)


def _check_side_file(manuscript: Manuscript) -> Iterator[Diagnostic]:
    path = manuscript.only or ""
    name = posixpath.basename(path).lower()
    if path.lower() == "config.txt":
        yield from side_files.check_config(manuscript)
    elif path.lower() == "flowchart.json":
        yield from side_files.check_flowchart(manuscript)
    elif path.lower() == "template/template.json":
        from webgal_py.ui.template.manifest import read_fonts
        from webgal_py.ui.template.variants import read_variants

        problems: list[Diagnostic] = []
        read_fonts(manuscript.files, problems.append)
        read_variants(manuscript.files, problems.append)
        yield from problems
    elif name.endswith(".dsl") or name == "skills.json":
        yield from skills.check_skill_file(manuscript, path)
    elif name == "figure.json" or _has_components(manuscript, path):
        yield from side_files.check_character(manuscript, path)
    else:
        yield from side_files.check_animation(manuscript, path)


def _has_components(manuscript: Manuscript, path: str) -> bool:
    try:
        written = manuscript.files.read_json(path).value
    except GameError:
        return False
    return isinstance(written, dict) and "components" in written
