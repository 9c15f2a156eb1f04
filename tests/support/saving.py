from measure.games.saving import encoded, library_of, loaded, save_at  # noqa: F401
