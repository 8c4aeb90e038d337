import os

import pytest
from hypothesis import HealthCheck, settings

from game import i18n

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# Or each of the many processes that tests start would compile the game anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Seeded and untimed, so that a run depends on neither luck nor the machine's load.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    i18n.set_language("en")
