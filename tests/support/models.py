from measure.games.models import *  # noqa: F403
