"""The wheel and the bundle, each run far from the checkout in a real window."""

import subprocess
import sys
import tarfile

import pytest

from game.host.folder import FolderStore
from game.profile import Profile
from packing import ROOT
from packing.archives import read_folder, unzipped
from tests.needs import skip_if
from tools import xvfb

pytestmark = [
    pytest.mark.xdist_group("desktop downloads"),
    pytest.mark.skipif(sys.platform != "linux", reason="these use an X display"),
]


@pytest.fixture(scope="module")
def display():
    skip_if(xvfb.missing_for_display())
    with xvfb.display() as environment:
        yield environment


def play_a_move(command, display, folder, **environment):
    """Start a game and make a move by keyboard, and see the computer answer it."""
    saves = folder / "saves"
    environment = display | {"CROWNHEAD_HOME": str(saves)} | environment

    def plies():
        assert game.poll() is None, game.stderr.read()
        match = Profile(FolderStore(saves)).current
        return len(match.game.moves) if match else -1

    def press_until(wanted):
        if plies() < 1:  # Enter starts a game, picks the piece under the cursor, and then moves it
            xvfb.xdotool(display, "search", "--onlyvisible", "--class", "crownhead", "windowfocus", "key", "Return")
        return plies() >= wanted

    with xvfb.running(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE)) as game:
        xvfb.eventually(lambda: press_until(2))
        game.terminate()  # SDL makes a QUIT event of it
        errors = game.communicate(timeout=60)[1]
    assert (game.returncode, b"Traceback" in errors) == (0, False), errors


def test_the_installed_wheel_plays_with_its_assets(tmp_path, display):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    packed = unzipped(wheel.read_bytes())
    assert [name for name in read_folder(ROOT / "assets") if f"game/assets/{name}" not in packed] == []

    site = tmp_path / "site"
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    ask = [sys.executable, "-c", "from game.resources import ASSETS; print(ASSETS)"]
    found = subprocess.check_output(ask, cwd=tmp_path, env={"PYTHONPATH": site}, text=True)
    assert found.strip() == str(site / "game" / "assets")
    play_a_move([site / "bin" / "crownhead"], display, tmp_path, PYTHONPATH=str(site))


def test_the_bundle_plays_with_no_python_at_hand(tmp_path, display, run_script):
    built = run_script("bundle.py", "--out", tmp_path / "dist")
    assert built.returncode == 0, built.stderr
    (archive,) = (tmp_path / "dist" / "desktop").glob("crownhead-*-linux-*.tar.gz")
    with tarfile.open(archive) as packed:
        names = set(packed.getnames())
    assert {"crownhead/crownhead.png", "crownhead/licenses/Crownhead.txt", "crownhead/licenses/pygame-ce.txt"} <= names

    subprocess.run(["tar", "xf", archive], cwd=tmp_path, check=True)
    program = tmp_path / "crownhead" / "crownhead"
    assert subprocess.check_output([program, "perft", "5"], cwd=tmp_path, env={}) == b"7361\n"
    play_a_move([program], display, tmp_path, PATH="")
