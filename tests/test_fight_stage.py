"""Fights as they are drawn and heard."""

import numpy as np
import pytest
from clips import sound, tone
from fights import HIT, Arena
from PIL import ImageChops
from support import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, YELLOW

RIGHT_BODY = (2200, 700)


@pytest.fixture
def duel(game, sit):
    """Yuki stands in the centre, and Rin 4 m to the right. The cast has just begun."""
    game.doll(anchors={"hand": [90, 100]})
    game.doll("rin")

    def start(body, *later, **columns):
        Arena(game).skill(body, **columns)
        return sit(
            *("character:yuki -next", "character:rin -right -next"),
            *("combatant:yuki -hp=100 -camp=a", "combatant:rin -hp=20 -camp=b", ":Ready"),
            *("castSkill:1 -caster=yuki -target=rin", *later, ":Done", ":End"),
        ).next()

    return start


def changed(before, after):
    """The stage rectangle in which two frames differ."""
    box = ImageChops.difference(before, after).getbbox()
    return box and tuple(4 * edge for edge in box)


def test_a_move_lies_over_the_base_transform_and_stays_through_a_load(duel, sit):
    seat = duel("section(1000){curvemove(0,1,0,0,-3,0,0,0);};")
    assert (seat.wait(500).pixel(FACE[0] - 300, FACE[1]), seat.pixel(*FACE)) == (GREEN, GREY)
    assert seat.wait(1000).text == "Done"
    assert seat.state.stage.targets["fig-center"].pose.rest.x == 0
    assert sit(title=True).tap("continue").wait(1000).pixel(FACE[0] - 600, FACE[1]) == GREEN


def test_a_click_and_a_rollback_leave_the_same_pictures_as_watching(duel):
    body = f"section(1000){{curvemove(0,1,0,0,-3,0,0,0);impact(500);}};{HIT}"
    duel(body).wait(9000)  # So that the line counts as read both times.
    watched = duel(body).wait(9000).frame()
    seat = duel(body)
    assert not changed(watched, seat.wait(100).click().wait(9000).frame())
    assert seat.press("previous").wait(1000).pixel(*FACE) == GREEN


def test_a_look_changes_in_mid_skill_and_the_pose_is_kept(duel):
    seat = duel('section(2000){curvemove(0,0.1,0,0,-30,0,0,0);animation("face.sad",1000);};')
    moved = (FACE[0] - 600, FACE[1])
    assert [seat.wait(ms).pixel(*moved) for ms in (900, 101, 200)] == [GREEN, GREEN, BLUE]


def test_the_dead_stay_until_they_die(duel):
    seat = duel(f"section(2000){{impact(1000);}};{HIT}", damage=50)
    assert seat.wait(900).pixel(*RIGHT_BODY) == GREY
    assert seat.wait(101).wait(3000).pixel(*RIGHT_BODY) == BLACK


def test_damage_shows_a_number_and_drains_the_bar(duel):
    seat = duel(f"section(4000){{impact(1000);}};{HIT}")
    before = seat.wait(900).frame()
    struck, after = seat.wait(101).wait(400).frame(), seat.wait(1500).frame()
    assert changed(after, struck)[3] > 400
    left, _, _, bottom = changed(before, after)
    assert (left > 2000, bottom < 200) == (True, True)


def test_an_image_effect_sits_on_its_anchor_and_a_bullet_flies_between_bones(game, duel):
    game.image("skill/star.png", (60, 60), YELLOW)
    game.image("skill/ball.png", (60, 60), RED)
    seat = duel("section(100){selfeffect(star,900,hand);emiteffect(ball,hand,0,4,0);};")
    assert seat.wait(10).wait(490).pixel(1568, 720) == YELLOW
    assert seat.pixel((1568 + 2200) / 2, (720 + 640) / 2) == RED


def test_a_tint_takes_one_layer_or_the_whole_figure(duel):
    seat = duel('section(500){fadecolor(0,1,"body","",color(2,0,0,1),color(0,0,0,0));};')
    assert (seat.wait(100).wait(1).pixel(*BODY), seat.pixel(*FACE)) == (RED, GREEN)
    seat = duel('section(500){replaceshaderandfadecolor(0,200,"",color(2,0,0,1),color(0,0,0,0));};')
    assert (seat.wait(100).pixel(*BODY), seat.pixel(*FACE)) == (RED, BLACK)
    assert seat.wait(200).pixel(*BODY) == GREY


@pytest.mark.parametrize(
    ("trigger", "columns"),
    [
        ("selfeffect(spark,900,chest)", {}),
        ("selfeffect(snow,900,chest)", {}),
        ("sceneeffect(glow,9000,vector3(0,2,-4))", {}),
        ("emiteffect(fire,chest,0,4,0)", {}),
        ("aoeimpact(0,0,0,-20,false)", {"aoeType": 1, "aoeSize": 18}),
        ("addshield(0)", {"addshield": 5}),
        ('addstate("silence")', {}),
        ("storepos(0)", {}),
        ('selecttarget("minhp")', {}),
        ('publishgfxevent(0,"combo","hud","Two hits")', {}),
        ("timescale(0,0.5)", {}),
        ('animation("Attack")', {}),
        ("rotate(0,900,vector3(0,0,90))", {}),
        ('sendgfxmessage(0,"rin","jump")', {}),
    ],
)
def test_each_kind_of_thing_shows(duel, trigger, columns):
    plain = duel("section(900){};").wait(150).frame()
    assert changed(plain, duel(f"section(900){{{trigger};}};", **columns).wait(150).frame())


def test_a_menu_stops_the_fight(duel):
    seat = duel("section(1000){curvemove(0,1,0,0,-3,0,0,0);};").wait(500)
    seat.press("menu").wait(5000).press("back").wait(170)
    assert (seat.text, seat.pixel(FACE[0] - 400, FACE[1])) == ("Ready", GREEN)


def test_a_sound_is_panned_and_closes_after_its_life(game, duel):
    game.write("vocal/hum.wav", sound(tone(440, 3000)))
    seat = duel(
        'section(2000){curvemove(0,0.1,0,0,-60,0,0,0);playsound(200,"a","s",500,"hum",false);};'
    )
    seat.speakers.render(seat.wait(250).now + 50)
    left, right = np.abs(seat.speakers.render(seat.wait(300).now)).max(axis=0)
    seat.speakers.render(seat.wait(300).now)
    assert (left > 2 * right > 0, np.abs(seat.speakers.render(seat.wait(300).now)).max()) == (
        True,
        0,
    )
