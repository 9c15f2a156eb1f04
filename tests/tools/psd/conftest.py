import pytest
from support.psd_import import Importer


@pytest.fixture
def imported(game):
    return Importer(game)
