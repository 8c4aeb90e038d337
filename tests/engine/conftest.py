import shutil

import pytest

from game.engine import Engine, loader
from game.engine.data import archive, problems
from game.rules import VARIANTS

_ENGINES = {variant: Engine(variant, clock=lambda: 0.0) for variant in VARIANTS.values()}


@pytest.fixture(params=VARIANTS)
def variant(request):
    return VARIANTS[request.param]


@pytest.fixture
def engines():
    """With no time limits, and nothing remembered from other tests."""
    for engine in _ENGINES.values():
        engine.forget()
    return _ENGINES


@pytest.fixture
def engine(engines, variant):
    return engines[variant]


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """A copy of the engine's data, in a process that has read none yet."""
    folder = shutil.copytree(archive.FOLDER, tmp_path / "engine")
    monkeypatch.setattr(archive, "FOLDER", folder)
    monkeypatch.setattr(loader, "_loaded", {})
    monkeypatch.setattr(problems, "_found", False)
    monkeypatch.setattr(problems, "_told", False)
    return folder
