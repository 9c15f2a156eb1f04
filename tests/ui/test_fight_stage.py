"""Fights as they are drawn and heard."""

import numpy as np
import pytest
from PIL import Image, ImageChops
from support.clips import sound, tone
from support.fights import HIT, FightBuilder
from support.games import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, YELLOW

RIGHT_BODY = (2200, 700)


@pytest.fixture
def duel(game, launch):
    """Yuki stands in the centre, and Rin 4 m to the right. The cast has just begun."""
    game.doll(anchors={"hand": [90, 100]})
    game.doll("rin")

    def start(body, *later, cast="-caster=yuki -target=rin", **columns):
        FightBuilder(game).skill(body, **columns)
        return launch(
            *("character:yuki -next", "character:rin -right -next"),
            *("combatant:yuki -hp=100 -mp=10 -camp=a", "combatant:rin -hp=20 -camp=b", ":Ready"),
            *(f"castSkill:1 {cast}", *later, ":Done", ":End"),
        ).next()

    return start


def changed(before, after):
    """The stage rectangle in which two frames differ."""
    box = ImageChops.difference(before, after).getbbox()
    return box and tuple(4 * edge for edge in box)


def test_a_move_lies_over_the_base_transform_and_stays_through_a_load(duel, launch):
    app = duel("section(1000){curvemove(0,1,0,0,-3,0,0,0);};")
    assert (app.wait(500).pixel(FACE[0] - 300, FACE[1]), app.pixel(*FACE)) == (GREEN, GREY)
    assert app.wait(1000).text == "Done"
    assert app.state.stage.targets["fig-center"].pose.rest.x == 0
    assert launch(title=True).tap("continue").wait(1000).pixel(FACE[0] - 600, FACE[1]) == GREEN


def test_a_click_and_a_rollback_leave_the_same_pictures_as_watching(duel):
    body = f"section(1000){{curvemove(0,1,0,0,-3,0,0,0);impact(500);}};{HIT}"
    duel(body).wait(9000)  # So that the line counts as read both times.
    watched = duel(body).wait(9000).frame()
    app = duel(body)
    assert not changed(watched, app.wait(100).click().wait(9000).frame())
    assert app.press("previous").wait(1000).pixel(*FACE) == GREEN


def test_a_menu_pauses_a_fight_and_a_return_from_the_backlog_lets_it_move(duel):
    seat = duel("section(1000){curvemove(0,1,0,0,-3,0,0,0);};")
    seat.wait(500).press("menu").wait(5000).press("back")
    assert seat.wait(200).pixel(FACE[0] - 420, FACE[1]) == GREEN
    first = seat.press("backlog").player.playthrough.past[0]
    seat.shell.story_control.return_to(first)
    assert seat.next().wait(500).pixel(FACE[0] - 300, FACE[1]) == GREEN


def test_a_look_changes_in_mid_skill_and_the_pose_is_kept(duel):
    app = duel('section(2000){curvemove(0,0.1,0,0,-30,0,0,0);animation("face.sad",1000);};')
    moved = (FACE[0] - 600, FACE[1])
    assert [app.wait(ms).pixel(*moved) for ms in (900, 101, 200)] == [GREEN, GREEN, BLUE]


def test_the_dead_stay_until_they_die(duel):
    app = duel(f"section(2000){{impact(1000);}};{HIT}", damage=50)
    assert app.wait(900).pixel(*RIGHT_BODY) == GREY
    assert app.wait(101).wait(3000).pixel(*RIGHT_BODY) == BLACK


def test_damage_shows_a_number_and_drains_the_bar(duel):
    app = duel(f"section(4000){{impact(1000);}};{HIT}")
    before = app.wait(900).frame()
    struck, after = app.wait(101).wait(400).frame(), app.wait(1500).frame()
    assert changed(after, struck)[3] > 400
    left, _, _, bottom = changed(before, after)
    assert (left > 2000, bottom < 200) == (True, True)


def test_an_image_effect_sits_on_its_anchor_and_a_bullet_flies_between_bones(game, duel):
    game.image("skill/star.png", (60, 60), YELLOW)
    game.image("skill/ball.png", (60, 60), RED)
    app = duel("section(100){selfeffect(star,900,hand);emiteffect(ball,hand,0,4,0);};")
    assert app.wait(10).wait(490).pixel(1568, 720) == YELLOW
    assert app.pixel((1568 + 2200) / 2, (720 + 640) / 2) == RED


def test_a_tint_takes_one_layer_or_the_whole_figure(duel):
    app = duel('section(500){fadecolor(0,1,"body","",color(2,0,0,1),color(0,0,0,0));};')
    assert (app.wait(100).wait(1).pixel(*BODY), app.pixel(*FACE)) == (RED, GREEN)
    app = duel('section(500){replaceshaderandfadecolor(0,200,"",color(2,0,0,1),color(0,0,0,0));};')
    assert (app.wait(100).pixel(*BODY), app.pixel(*FACE)) == (RED, BLACK)
    assert app.wait(200).pixel(*BODY) == GREY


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
    app = duel("section(1000){curvemove(0,1,0,0,-3,0,0,0);};").wait(500)
    app.press("menu").wait(5000).press("back").wait(170)
    assert (app.text, app.pixel(FACE[0] - 400, FACE[1])) == ("Ready", GREEN)


def test_a_sound_is_panned_and_closes_after_its_life(game, duel):
    game.write("vocal/hum.wav", sound(tone(440, 3000)))
    app = duel(
        'section(2000){curvemove(0,0.1,0,0,-60,0,0,0);playsound(200,"a","s",500,"hum",false);};'
    )
    app.speakers.render(app.wait(250).now + 50)
    left, right = np.abs(app.speakers.render(app.wait(300).now)).max(axis=0)
    app.speakers.render(app.wait(300).now)
    assert (left > 2 * right > 0, np.abs(app.speakers.render(app.wait(300).now)).max()) == (
        True,
        0,
    )


HUM = 'playsound(0,"a","s",0,"hum",false)'
DASH = "curvemove(100,0.1,0,0,-60,0,0,0);"
SHOT = f"emiteffect(a,b,0,0);}};emitskill{{section(9){{{HUM};track(b,0,900);}};"


@pytest.mark.parametrize(
    ("body", "side"),
    [
        (f"{HUM};{DASH}", -1),
        (f"{HUM}{{bone(head,true);}};{DASH}", -1),
        (f"{HUM}{{bone(head,false);}};{DASH}", 0),
        (f"{HUM}{{position(vector3(0,0,10),true);}};{DASH}", 1),
        (SHOT, 1),
    ],
)
def test_an_attached_sound_moves_with_its_figure_or_its_bullet(game, duel, body, side):
    game.write("vocal/hum.wav", sound(tone(440, 3000)))
    app = duel(f"section(2000){{{body}}};").wait(10).wait(600)
    app.speakers.render(app.wait(100).now)
    left, right = np.abs(app.speakers.render(app.wait(100).now)).max(axis=0)
    assert left > 0 and int(right > 1.2 * left) - int(left > 1.2 * right) == side


AWAY = "curvemove(0,0.1,0,0,-30,0,0,0)"
AREA = {"aoeType": 1, "aoeSize": 9, "damage": 0}
GLOW = "selfeffect(glow,9000,chest)"


@pytest.mark.parametrize(
    ("setting", "trigger", "columns"),
    [
        ("", "consume(100)", {"mp": 5}),
        ("", "targeteffect(spark,900,head)", {}),
        (GLOW, "stopeffect(100)", {}),
        ("", "rotate(0,900,vector3(400,0,0))", {}),
        (AWAY, "storepos(0)", {}),
        (f"{AWAY};storepos(-1)", "restorepos(120)", {}),
        ("", "charge(300,0,1)", {}),
        ("", "jump(300,1,0,0)", {}),
        ("", "teleport(50,0,0,8)", {}),
        ("", "follow(0,0,0,8,900)", {}),
        ("", 'transform(0,"",vector3(-3,0,0),eular(0,90,0),"RelativeWorld",false)', {}),
        ("curvemove(0,0.1,0,9,0,0,0,0)", "enablemoveagent(true,120)", {}),
        ('animation("Attack")', "animationspeed(1,0.2)", {}),
        ('animation("Attack")', "lockframe(1,0,500)", {}),
        ("", 'animationparameter(0){trigger("Attack");}', {}),
        ("", 'animationparameter(0){bool("face.sad",true);}', {}),
        ('addstate("silence")', 'removestate("silence",100)', {}),
        ('selecttarget("minhp")', "cleartargets(100)", {}),
        ("addshield(0)", "removeshield(100)", {"addshield": 5}),
        ("", "aoeemiteffect(fire,chest,0,0,0,false,0,4)", AREA),
        ("", "periodicallyaoeimpact(0,0,0,0,false,900,100)", AREA),
        ("", 'sendgfxmessagewithtag(0,"b","jump")', {}),
    ],
)
def test_each_change_shows(duel, setting, trigger, columns):
    def frame(*triggers):
        body = "".join(f"{each};" for each in triggers if each)
        idle = "" if "consume" in body else "consume(800);"
        app = duel(f"section(900){{{body}{idle}}};hitskill{{section(0){{}};}};", **columns)
        return app.wait(60).wait(70).wait(100).frame()

    assert changed(frame(setting), frame(setting, trigger))


def test_a_chain_draws_an_arc_and_a_collider_a_trail(duel):
    def between(trigger):
        app = duel(f"section(900){{{trigger};}};hitskill{{section(0){{}};}};", **AREA)
        return app.wait(101).wait(60).frame().crop((415, 0, 455, 340)).getbbox()

    assert between("chainaoeimpact(0,0,0,0,false,900,100)")[1] < 200
    assert between("curvemove(0,1,0,0,-9,0,0,0);colliderimpact(0,0,0,4,300)")
    assert not between("storepos(800)")


def test_turning_round_mirrors_the_figure_and_its_anchors(game, duel):
    game.image("skill/star.png", (60, 60), YELLOW)
    turn = "rotate(100,10,vector3(0,18000,0));facetotarget(500,0);"
    app = duel(f"section(900){{selfeffect(star,0,hand);{turn}}};")
    assert (app.wait(300).pixel(992, 720), app.wait(400).pixel(1568, 720)) == (YELLOW, YELLOW)


def test_the_hidden_are_translucent_and_an_additive_shader_adds(duel):
    assert 0 < duel('section(900){addstate("hidden");};').wait(100).pixel(*BODY)[0] < 100
    add = 'replaceshaderandfadecolor(0,900,"Add",color(1,1,1,1),color(0,0,0,0))'
    app = duel(f"section(900){{{add};curvemove(0,0.1,5,0,40,0,0,0);}};")
    assert app.wait(1).wait(600).pixel(*RIGHT_BODY)[0] > 250


def test_what_stands_free_stays_put_while_a_figure_turns_over(game, duel):
    game.image("skill/star.png", (60, 60), YELLOW)
    free = "sceneeffect(star,9000,vector3(0,1,-3));selfeffect(star,9000,hand,0,false);"
    app = duel(f"section(2000){{{free}rotate(200,500,vector3(0,0,360));}};")
    places = ((680, 1130), (1568, 720))
    assert [app.wait(ms).pixel(*at) for ms in (150, 400) for at in places] == [YELLOW] * 4


def test_a_figure_whose_feet_show_has_a_shadow_that_stays_on_the_ground(game, launch):
    game.doll()
    game.image("background/snow.png", (160, 90), GREY)
    FightBuilder(game).skill("section(900){curvemove(0,0.1,0,20,0,0,0,0);};", targetType=0)
    small = 'character:yuki -transform={"scale":{"x":0.5,"y":0.5}} -next'
    lines = ("changeBg:snow.png -next", small, "combatant:yuki", ":Ready")
    app = launch(*lines, "castSkill:1 -caster=yuki", ":Done").next()
    assert app.wait(400).pixel(1280, 1072)[0] < GREY[0] - 20


def test_bars_come_after_birth_and_the_dead_leave_as_their_skill_left_them(game, launch):
    game.doll()
    game.doll("rin")
    skills = FightBuilder(game).skill(f"section(100){{impact(0);}};{HIT}", damage=500)
    skills.skill("section(900){bornfinish(500);};", id=2)
    skills.skill(f"section(200){{{AWAY};deadfinish(200);}};", id=3)
    app = launch(
        *("character:yuki -left -next", "character:rin -next", "combatant:yuki -camp=a", ":Ready"),
        *("combatant:rin -born=2 -dead=3", "wait:1000", ":Born"),
        *("castSkill:1 -caster=yuki -target=rin", "wait:1000", ":Done"),
    ).next()
    left, _, _, bottom = changed(app.wait(400).frame(), app.wait(200).frame())
    assert (left > 1000, bottom < 200) == (True, True)
    app.next().wait(101).click()
    assert (app.pixel(*FACE), app.pixel(FACE[0] + 600, FACE[1])[1] > 200) == (BLACK, True)


def test_a_buffs_badge_counts_down(game, launch):
    game.doll()
    skills = FightBuilder(game).skill("section(0){impact(0);};", targetType=0, impact=2)
    skills.skill("section(50){keepsectionforbuff(100);};", id=2, type=2, duration=9000, name="Tea")
    lines = ("character:yuki -next", "combatant:yuki", ":Ready", "castSkill:1 -caster=yuki")
    app = launch(*lines, "wait:9500", ":Done").next()
    early, late = app.wait(3000).frame(), app.wait(4000).frame()
    assert changed(early, late)[3] < 100


def test_a_stopped_sound_is_cut(game, duel):
    game.write("vocal/hum.wav", sound(tone(440, 3000)))
    app = duel('section(2000){playsound(0,"a","s",0,"hum",false);stopsound(500,"a");};')
    levels = [np.abs(app.speakers.render(app.wait(ms).now)).max() for ms in (400, 101, 200, 300)]
    assert (levels[0] > 0, levels[-1]) == (True, 0)


def test_an_onlooker_changes_its_look_each_time_that_a_skill_says_so(game, launch):
    game.doll()
    game.doll("rin")
    sad, glad = "sendgfxmessage(500,yuki,face.sad);", "sendgfxmessage(1000,yuki,face.glad);"
    FightBuilder(game).skill(f"section(1500){{{sad}{glad}}};")
    lines = ("character:yuki -next", "character:rin -right -next", "combatant:rin", ":Ready")
    app = launch(*lines, "castSkill:1 -caster=rin", ":Done").next()
    faces = [app.wait(ms).wait(200).pixel(*FACE) for ms in (200, 200, 300, 900)]
    assert faces == [GREEN, BLUE, RED, RED]


def test_an_image_goes_before_the_particles_of_its_name(game, duel):
    game.image("skill/snow.png", (60, 60), YELLOW)
    game.image("skill/star.png", (60, 60), YELLOW)
    frames = [
        duel(f"section(900){{selfeffect({name},900,hand);}};").wait(10).wait(490).frame()
        for name in ("star", "star", "snow")  # The first time, the line is not yet read.
    ]
    assert not changed(*frames[1:])


@pytest.mark.parametrize(
    ("caster", "pitch", "pixels"),
    [("yuki", 0, [RED, RED]), ("rin", 0, [BLUE, BLUE]), ("yuki", 90, [RED, BLACK])],
)
def test_a_scene_effect_turns_with_its_owner_and_can_lie_flat(game, duel, caster, pitch, pixels):
    arrow = Image.new("RGB", (400, 400), RED)
    arrow.paste(BLUE, (200, 0, 400, 400))
    game.image("skill/arrow.png", (1, 1), RED)
    arrow.save(game.root / "skill/arrow.png")
    ahead = -4 if caster == "yuki" else 8
    effect = (
        f"sceneeffect(arrow,9000,vector3(0,2,{ahead}),0,eular({pitch},0,0),vector3(1,1,1),true)"
    )
    app = duel(f"section(900){{{effect};}};", cast=f"-caster={caster}").wait(10)
    assert [app.wait(200).pixel(420, y) for y in (930, 1050)] == pixels


def test_a_shield_goes_along_with_a_lunge(duel):
    def span(trigger):
        app = duel(f"section(2000){{addshield(0);{trigger};}};", addshield=5).wait(10).wait(1220)
        return app.frame().crop((0, 170, 470, 180)).getbbox()[0] * 4

    assert span("animation(Attack,1000)") - span("storepos(1900)") > 100
