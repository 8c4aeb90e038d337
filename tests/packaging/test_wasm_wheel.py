import hashlib
import socket
import threading

import pytest

from packing import BuildError, pyodide, wheel
from packing.archives import zipped
from packing.server import LOOPBACK, site_server

NAME = "pygame_ce-2.5.6.dev2-cp313-cp313-pyemscripten_2025_0_wasm32.whl"
CONTENT = zipped({"pygame/__init__.py": b""})


@pytest.fixture(autouse=True)
def distribution(tmp_path, monkeypatch):
    """The folder of a local server that stands in for Pyodide's."""
    folder = tmp_path / "distribution"
    folder.mkdir()
    (folder / NAME).write_bytes(CONTENT)
    package = {"file_name": NAME, "sha256": hashlib.sha256(CONTENT).hexdigest()}
    monkeypatch.setattr(pyodide, "lock", lambda: {"packages": {"pygame-ce": package}})
    monkeypatch.setenv("CROWNHEAD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", LOOPBACK)
    monkeypatch.delenv("PYGAME_WASM_WHEEL", raising=False)
    with site_server(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(wheel, "DISTRIBUTION", f"http://{LOOPBACK}:{server.server_port}/")
        yield folder
        server.shutdown()


def test_the_wheel_is_downloaded_once_and_then_comes_from_the_cache(distribution):
    fetched = wheel.pygame_wheel()
    assert (fetched.name, fetched.read_bytes()) == (NAME, CONTENT)
    (distribution / NAME).unlink()
    assert wheel.pygame_wheel() == fetched


def test_a_download_with_the_wrong_checksum_is_refused_and_not_kept(distribution):
    (distribution / NAME).write_bytes(zipped({"pygame/__init__.py": b"changed"}))
    with pytest.raises(BuildError, match=r"SHA-256.*build-pygame-wasm"):
        wheel.pygame_wheel()
    assert wheel.local_wheel() is None


def test_a_failed_download_names_both_remedies(distribution):
    (distribution / NAME).unlink()
    with pytest.raises(BuildError, match=r"could not download.*PYGAME_WASM_WHEEL.*build-pygame-wasm"):
        wheel.pygame_wheel()


def test_a_silent_server_does_not_hang_the_build(monkeypatch):
    monkeypatch.setattr(wheel, "_TIMEOUT_SECONDS", 0.2)
    with socket.create_server((LOOPBACK, 0)) as silent:
        monkeypatch.setattr(wheel, "DISTRIBUTION", f"http://{LOOPBACK}:{silent.getsockname()[1]}/")
        with pytest.raises(BuildError, match="timed out"):
            wheel.pygame_wheel()


def test_a_damaged_wheel_in_the_cache_is_fetched_again():
    wheel.pygame_wheel().write_bytes(CONTENT[:20])
    assert wheel.pygame_wheel().read_bytes() == CONTENT


def test_the_variable_comes_before_the_cache(distribution, monkeypatch):
    wheel.pygame_wheel()
    monkeypatch.setenv("PYGAME_WASM_WHEEL", str(distribution / NAME))
    assert wheel.pygame_wheel() == (distribution / NAME).resolve()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (NAME, None, "not a file"),
        (NAME, CONTENT[:20], "whole wheel"),
        ("pygame_ce-2.5.8-cp311-cp311-manylinux2014_x86_64.whl", CONTENT, "wasm32"),
    ],
    ids=["missing", "cut short", "for the desktop"],
)
def test_a_variable_that_names_the_wrong_file_is_explained(tmp_path, monkeypatch, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("PYGAME_WASM_WHEEL", str(tmp_path / name))
    with pytest.raises(BuildError, match=cause):
        wheel.pygame_wheel()
