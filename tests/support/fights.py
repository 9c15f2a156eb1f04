"""Small fights, played through a scene: a .dsl and some lines in, a timeline or a view out."""

import json
import re

from support.games import Transcript
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import open_game
from webgal_py.skills.playback import FightPlayback
from webgal_py.story.cues import FightChanged
from webgal_py.story.library import Library
from webgal_py.story.runner import Start, Story

HIT = "hitskill{section(50){damage(0);};};"
CAST = "castSkill:1 -caster=A -target=B;"


def combatant_lines(name, x, flags=""):
    """A plain figure at x metres. All but A are of one camp."""
    transform = json.dumps({"position": {"x": x * 200}}, separators=(",", ":"))
    return [
        f"changeFigure:dot.png -id={name} -transform={transform} -next;",
        f"combatant:{name} {flags} -camp={'heroes' if name == 'A' else 'monsters'};",
    ]


class FightBuilder:
    """A stands at 0 and B at 4 m, with 100 hp. Rows aim at the enemy and deal 10."""

    def __init__(self, game):
        self.game = game
        self.opening = [*combatant_lines("A", 0), *combatant_lines("B", 4)]
        self._rows, self._programs = {}, {}
        game.write("figure/dot.png", b"")

    def skill(self, body, id=1, **columns):
        """`say(t,x)` stands for a story message."""
        self._programs[id] = re.sub(r"\bsay\(", "sendstorymessage(", body)
        self._rows[id] = {"id": id, "targetType": 1, "damage": 10} | columns
        programs = (f"skill({key}){{{text}}};\n" for key, text in self._programs.items())
        self.game.write("skill/all.dsl", "".join(programs))
        self.game.write("skill/skills.json", list(self._rows.values()))
        return self

    def add(self, name, x, flags=""):
        self.opening += combatant_lines(name, x, flags)
        return self

    def play(self, *lines):
        self.game.scene(*self.opening, *(lines or [CAST]))
        return FightTranscript(self.game)

    def cast(self, body, *lines, **columns):
        return self.skill(body, **columns).play(*lines)


class FightTranscript(Transcript):
    def __init__(self, game):
        super().__init__(game.run())
        self._root = game.root

    def events(self, kind, *keys):
        """Their time, their actor and those keys."""
        found = (event for event in self.of("skill") if event["type"] == kind)
        return [tuple(event[key] for key in ("time", "actor", *keys)) for event in found]

    @property
    def messages(self):
        return [(time, text) for time, _, text in self.events("message", "message")]

    @property
    def hits(self):
        return self.events("damage", "hp")

    @property
    def length(self):
        """When the first skill ended."""
        return next(time for time, _, role in self.events("end", "role") if role == "skill")

    def place(self, name="A"):
        return tuple(self.end["combatants"][name]["position"])

    def batches(self):
        story = Story(Library(open_game(self._root)), Start())
        while not (batch := story.run_batch()).halt.is_final:
            yield batch
        yield batch

    def cues(self, kind):
        return [cue for batch in self.batches() for cue in batch.cues if isinstance(cue, kind)]

    def replay(self):
        return FightPlayback(cue.segment for cue in self.cues(FightChanged))

    def view(self, real_ms):
        replay = self.replay()
        replay.advance(real_ms)
        return replay.view()

    def at(self, real_ms, name="A"):
        return next(each for each in self.view(real_ms).combatants if each.name == name)

    def problems(self):
        return [str(problem) for problem in self.cues(Diagnostic)]
