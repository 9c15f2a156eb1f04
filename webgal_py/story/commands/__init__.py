"""Each command is a reducer under `@Command`. It takes the state and a line, and gives a `Step`."""

from webgal_py.story.commands import (  # noqa: F401
    animation,
    character,
    choose,
    cover,
    dialogue,
    extras,
    fight,
    flow,
    image,
    particles,
    question,
    show_text,
    sound,
    text_page,
    variables,
)
