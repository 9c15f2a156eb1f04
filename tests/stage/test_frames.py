"""Our pictures against frames that WebGAL 4.5.18 drew from the same scenes."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.route import Route
from webgal_py.story.runner import Start, Story

FRAMES = Path(__file__).parent / "frames"
CASES = sorted(path.stem for path in (FRAMES / "expected").glob("*.png"))


def share_off(ours, theirs):
    """The share of pixels more than 10 levels outside the range of their 3x3 neighbours."""
    darker = ImageChops.subtract(theirs.filter(ImageFilter.MinFilter(3)), ours)
    lighter = ImageChops.subtract(ours, theirs.filter(ImageFilter.MaxFilter(3)))
    off = ImageChops.lighter(darker, lighter).point(lambda level: 255 * (level > 10)).convert("L")
    return 1 - off.histogram()[0] / (ours.width * ours.height)


def test_all_frames_are_here():
    assert len(CASES) == 18


@pytest.mark.parametrize("case", CASES)
def test_frame_matches_webgal(case, opengl):
    from webgal_py.tools.shot.drawing import draw_still

    route, problems = Route(Start(f"{case}.txt"), stop=1), []
    story = Story(Library(open_game(FRAMES / "game")), route.start)
    ours = draw_still(story, route, (1280, 720), problems.append, interface=False)
    assert problems == []
    assert share_off(ours, Image.open(FRAMES / "expected" / f"{case}.png").convert("RGB")) <= 0.005
