"""The documents of art, sound and model editors, which authors keep beside what they export."""

WORKING_FILES = (
    *(".psd", ".psb", ".clip", ".kra", ".xcf", ".sai", ".sai2", ".ora", ".procreate", ".ai"),
    *(".aseprite", ".blend", ".blend1", ".aup3", ".flp", ".cmo3", ".can3", ".spine"),
)
