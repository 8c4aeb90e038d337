"""dist/pygbag's page, with a stand-in for the loader that it would fetch from pygbag's CDN."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from packing import pyodide
from packing.archives import write_folder
from packing.texts import page_texts
from tools.browser.chromium import PATIENCE_MS
from tools.browser.player import Player

ENGLISH = page_texts()["en"]
expect.set_options(timeout=PATIENCE_MS)
WITHIN_THE_TAP = """
window.opened = [];
let lifting = null;
addEventListener("pointerup", (event) => (lifting = event), true);
for (const type of ["focusin", "click"]) {
  const note = ({ target }) => target.tagName === "INPUT" && opened.push([target.id, lifting.eventPhase > 0]);
  addEventListener(type, note, true);
}
"""


@pytest.fixture(autouse=True)
def local_cdn(site, builds):
    page = re.sub(rb'https://[^"]+/0\.9\.3/', f"{site.url}cdn/".encode(), builds.pygbag["index.html"])
    write_folder(site.folder / "pygbag", builds.pygbag | {"index.html": page})
    constants = f"const WHEEL = {json.dumps(builds.wheel.name)}, LOCK_INFO = {json.dumps(pyodide.lock()['info'])};\n"
    loader = constants.encode() + Path(__file__).with_name("pygbag_stand_in.js").read_bytes()
    write_folder(site.folder / "cdn", {"pythons.js": loader})


def test_the_game_plays_under_a_loop_that_is_not_the_pages(device, site):
    site.held = {"pythons.js"}
    page = device().open(site.url + "pygbag/")
    expect(page.get_by_role("status")).to_have_text(ENGLISH["runtime"])
    site.release()
    player = Player(page).arrive()
    player.tap("play")
    player.move(11, 15)
    assert player.read("len(scenes.top.game.moves)") == 2
    shown = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert list(shown.getpixel((200, 840))) == player.read("list(app.host.screen().surface.get_at((200, 840)))[:3]")
    player.run("stage.host.announce('peón')")
    assert player.announced[-1] == "peón"
    player.tap("back", "all-rules", "rules-international", "play")
    player.wait_until("not stage.fetcher.lacks(stage.variant)")
    assert "/pygbag/data/international-weights.bin" in site.requests


def test_the_loaders_habits_do_no_harm_and_a_keyboard_or_a_picker_opens_within_the_tap(device, site):
    player = device(script=WITHIN_THE_TAP).play(site, "pygbag/?utm_source=copy_link&a=100%#kept")
    page = player.page
    assert page.url == site.url + "pygbag/#kept"
    page.evaluate("dispatchEvent(new Event('unhandledrejection'))")
    assert not page.evaluate("window.alerted")

    def hold_and_lift(control):
        page.mouse.move(*player.locate(control))
        page.mouse.down()
        player.settle()
        page.mouse.up()
        player.settle()

    player.tap("options", "opponent=friend")
    hold_and_lift("first_name")
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.keyboard.type("Ana")
    player.wait_until("stage.settings.first_name == 'Ana'")
    player.tap("close", "library")
    with page.expect_file_chooser():
        hold_and_lift("open")
    assert page.evaluate("opened") == [["text-field", True], ["file-picker", True]]


def test_a_cdn_out_of_reach_gives_a_message(device, site):
    site.broken = {"pythons.js"}
    expect(device().open(site.url + "pygbag/").get_by_role("alert")).to_have_text(ENGLISH["download"])


def test_an_error_in_importing_the_game_gives_a_message(device, site, builds):
    (site.folder / "pygbag" / "crownhead.apk").write_bytes(builds.archive_with({"game/app.py": b"import nothing"}))
    page = device().open(site.url + "pygbag/")
    expect(page.get_by_role("alert")).to_have_text(ENGLISH["crash"])
    assert "No module named 'nothing'" in page.text_content("#splash pre")
