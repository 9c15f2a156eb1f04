"""`shot` passes over the middle of a long loop, and frees what it drew with."""

from PIL import ImageChops
from support.games import BLUE, RED
from support.saving import library_of

from webgal_py.story.route import Route
from webgal_py.story.runner import Start, Story


def test_what_happens_in_the_middle_of_a_long_loop_is_drawn_and_reported(game, opengl):
    from webgal_py.tools.shot.drawing import draw_still

    def shot(rounds):
        middle = f"-next -when=n=={rounds // 2}"
        game.scene(
            *("setVar:n=0", "changeBg:red.png -next", "label:again", "setVar:n=n+1"),
            *(f"changeBg:blue.png {middle}", f"character:yuki {middle}", f"bgm:gone.ogg {middle}"),
            f'setTransform:{{"position":{{"x":300}}}} -target=yuki -keep {middle}',
            *("wait:1", f"jumpLabel:again -when=n<{rounds}", ":End"),
        )
        story, problems = Story(library_of(game.root), Start()), []
        image = draw_still(story, Route(stop=1), (160, 90), problems.append)
        return image, [problem.code for problem in problems]

    game.doll()
    game.image("background/red.png", (16, 9), RED)
    game.image("background/blue.png", (16, 9), BLUE)
    (short, _), (long, codes) = shot(4), shot(130)
    assert max(ImageChops.difference(short, long).tobytes()) <= 1
    assert (long.getpixel((0, 0)), codes) == (BLUE[:3], ["missing-asset"])


def test_a_shot_leaves_no_shader_program_behind(game, opengl):
    from pyglet import gl

    from webgal_py.tools.shot.drawing import draw_still

    def programs():
        gl.glUseProgram(0)  # The one in use outlives its deletion.
        gl.glDeleteProgram(newest := gl.glCreateProgram())
        return {name for name in range(1, newest + 1000) if gl.glIsProgram(name)}

    game.doll()
    game.scene("character:yuki -next", "yuki:Hello")
    before, problems = programs(), []
    draw_still(Story(library_of(game.root), Start()), Route(stop=1), (160, 90), problems.append)
    assert programs() <= before
    assert not problems
