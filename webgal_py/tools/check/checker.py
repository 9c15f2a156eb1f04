"""Runs the checks on a game, a scene, or a JSON, .dsl or .po file.

To add a check, write a function from the context to its diagnostics, and list it here.
"""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import suffixes
from webgal_py.project.game import Game
from webgal_py.story.state import Origin
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.findings import Finding, Findings
from webgal_py.tools.check.lint import (
    assets,
    config_files,
    dialogue_syntax,
    dry_run,
    glyphs,
    models,
    references,
    skills,
    spelling,
)
from webgal_py.tools.check.lint.translations import check_translations
from webgal_py.tools.check.routes.explorer import Exploration, explore
from webgal_py.ui.template.manifest import read_fonts, read_variants

if TYPE_CHECKING:
    from webgal_py.models.scripts.runtimes import RuntimeKind

Check = Callable[[CheckContext], Iterable[Diagnostic]]
_SIDE_FILES = (".json", ".dsl", *suffixes.MODELS)

# These come first, so that a broken file is reported once, and not at each line that uses it.
OF_SIDE_FILES: tuple[Check, ...] = (
    config_files.check_config,
    config_files.check_flowchart,
    config_files.check_characters,
    config_files.check_animations,
    skills.check_skills,
)
OF_SCENES: tuple[Check, ...] = (
    dry_run.check_lines,
    spelling.check_spelling,
    dialogue_syntax.check_dialogue_syntax,
    references.check_variables,
    references.check_targets,
    references.check_labels,
    skills.check_combatants,
    glyphs.check_glyphs,
    config_files.check_settings_in_scenes,
    config_files.check_template,
)
# These come after the routes, which find the files whose names are filled in.
OF_ASSETS: tuple[Check, ...] = (models.check_models, assets.check_letter_case, assets.check_content)


@dataclass(frozen=True, slots=True)
class Summary:
    scenes: int
    lines: int
    words: int
    routes: Exploration
    unused: list[str] | None  # None where only one scene was checked
    runtimes: "set[RuntimeKind]"  # that its models need


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding] = field(default_factory=list)
    summary: Summary | None = None  # None for a file that is no scene

    def count(self, severity: str) -> int:
        return sum(finding.diagnostic.severity == severity for finding in self.findings)


def check(game: Game) -> Report:
    context, findings = CheckContext(game), Findings()
    only = context.only

    def run(checks: Iterable[Check]) -> None:
        for each in checks:
            for diagnostic in each(context):
                findings.add(diagnostic)

    if only and (only.lower().endswith(_SIDE_FILES) or only.lower() == "config.txt"):
        run([_check_side_file, *OF_ASSETS])
        return Report(list(findings))
    if only and only.lower().endswith(".po"):
        run([lambda _: check_translations(CheckContext(replace(game, is_one_scene=False)), only)])
        return Report(list(findings))
    run(OF_SCENES if only else (*OF_SIDE_FILES, *OF_SCENES))
    routes = explore(context, findings)
    run(OF_ASSETS)
    run([check_translations])  # Last, so that a new language's warnings crowd out no others.
    scenes = context.checked_scenes()
    lines = sum(len(scene.statements) for scene in scenes)
    unused = None if only else assets.unused_assets(context)
    summary = Summary(
        len(scenes), lines, glyphs.count_words(context), routes, unused, context.runtimes
    )
    return Report([f for f in findings if only in (None, f.diagnostic.file)], summary)


def check_without_routes(context: CheckContext) -> list[Diagnostic]:
    """Of the one scene that is named, what is quick enough to find while it is typed."""
    findings = Findings()
    for each in (*OF_SCENES, models.check_descriptions, assets.check_letter_case):
        for diagnostic in each(context):
            if diagnostic.file == context.only:
                findings.add(diagnostic)
    return [finding.diagnostic for finding in findings]


def _check_side_file(context: CheckContext) -> Iterator[Diagnostic]:
    path = context.only or ""
    name = posixpath.basename(path).lower()
    if path.lower() == "config.txt":
        yield from config_files.check_config(context)
    elif path.lower() == "flowchart.json":
        yield from config_files.check_flowchart(context)
    elif path.lower() == "template/template.json":
        problems: list[Diagnostic] = []
        read_fonts(context.files, problems.append)
        read_variants(context.files, problems.append)
        yield from problems
    elif path.lower() == "template/theme.json":
        from webgal_py.tools.check.lint.ui_template import theme_faults  # It is slow to import.

        yield from theme_faults(context)
    elif name.endswith(".dsl") or name == "skills.json":
        yield from skills.check_skill_file(context, path)
    elif name == "figure.json" or "components" in (keys := _keys_of(context, path)):
        yield from config_files.check_character(context, path)
    elif not name.endswith(".json") or keys & {"FileReferences", "textures", "bones"}:
        kind = "Spine" if name.endswith(".skel") or "bones" in keys else "Live2D"
        model = context.library.model(path, kind)
        yield from models.faults_of_models(context, {model: Origin(path, 1)})
    else:
        yield from config_files.check_animation(context, path)


def _keys_of(context: CheckContext, path: str) -> set[str]:
    try:
        written = context.files.read_json(path).value
    except GameError:
        return set()
    return set(written) if isinstance(written, dict) else set()
