import pytest

from tools.screens.driver import Driver


@pytest.fixture
def player():
    return Driver()
