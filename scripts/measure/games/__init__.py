"""Games generated on disk, for the measurements and the tests."""
