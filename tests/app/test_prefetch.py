"""What coming lines need is ready before they come."""

import threading

from support.clips import sound, tone
from support.games import BLUE, FACE, GREEN, RED, HeldJobs

SKY = (100, 100)


def linger(app, jobs):
    for _ in range(40):
        jobs.release_all()
        app.wait(30)
    return app


def test_pictures_behind_jumps_and_every_option_show_with_no_job_to_wait_for(game, launch):
    game.doll()
    for name, color in {"red": RED, "green": GREEN}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("scene/far.txt", "changeBg:green.png -duration=0 -next;\n:Far;")
    lines = (
        *(
            "choose:A:a|B:far.txt",
            "label:a",
            "setVar:face=sad",
            "changeBg:red.png -duration=0 -next",
        ),
        *("character:yuki/+face.{face} -duration=0 -next", ":Near"),
    )
    for option, sky, face in ((1, RED, BLUE), (2, GREEN, GREEN)):
        jobs = HeldJobs()
        app = linger(launch(*lines, held=jobs), jobs)
        asked = len(jobs.jobs)
        app.choose(option).wait(1)
        assert (app.pixel(*SKY), app.pixel(*FACE), len(jobs.jobs)) == (sky, face, asked)


def test_what_is_on_screen_goes_first_and_one_thread_stays_free(game, launch):
    for name in "abc":
        game.image(f"background/{name}.png", (16, 9), RED)
    jobs = HeldJobs()
    app = launch("changeBg:a.png", "changeBg:b.png", "changeBg:c.png", held=jobs)
    counts = []
    for _ in range(3):
        for _ in range(10):
            app.wait(100)
        counts.append(len(jobs.jobs))
        jobs.release_all()
    assert counts == [1, 2, 3]


def test_looking_ahead_leaves_no_mark(launch):
    app = launch(
        ":Now",
        "setVar:g=1 -global",
        "unlockCg:a.png",
        "changeBg:gone.png",
        "label:a",
        "jumpLabel:a",
    )
    for _ in range(20):
        app.wait(50)
    profile = app.ui.profile
    assert (profile.globals, profile.gallery, app.problems) == ({}, {}, [])
    assert sum(map(len, profile.read.values())) == 1


def test_the_next_voice_is_open_before_its_line(game, launch, monkeypatch):
    from webgal_py.media import sound as decoding

    opened, real = threading.Event(), decoding.open_container
    monkeypatch.setattr(decoding, "open_container", lambda *file: (real(*file), opened.set())[0])
    game.write("vocal/hi.wav", sound(tone(440, 500)))
    app = launch(":One", ":Two -hi.wav").wait(200)
    assert (opened.wait(60), app.text) == (True, "One")
    app.next().speakers.render(app.now)
    assert abs(app.speakers.render(app.wait(200).now)).max() > 0.3


def test_a_line_that_was_lettered_ahead_looks_like_one_that_was_not(launch):
    lines = ("Ann:First", "Bo:Second, [雪](ゆき)", "Bo: and more -concat", ":Last -fontSize=large")
    frames = []
    for reading in (0, 0, 1000):  # The first time round, the lines are in their unread colour.
        app, seen = launch(*lines), []
        for _ in lines[1:]:
            app.screen.finish()
            app.wait(reading).wait(reading).next().screen.finish()
            seen.append(app.frame().tobytes())
        frames.append(seen)
    assert frames[1] == frames[2]
    assert len(set(frames[0])) == 3
