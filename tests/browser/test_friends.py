"""Whole games at a distance: between two pages, and between a page and the desktop's own host."""

import random
import time
from contextlib import ExitStack
from itertools import count

import pygame
import pytest

from game.app import App
from game.host import create_host
from game.pdn import Record, links
from game.rules import AMERICAN, Game
from tests.needs import skip_if
from tools.browser.chromium import DESKTOP
from tools.live.servers import free_port, home_relay, missing_mosquitto, mosquitto
from tools.screens.driver import Driver

MOVES = """9-14 22-17 12-16 23-19 16x23 27x9 6x22 25x18 10-15 29-25 15x29 31-27 11-15 24-19 15x31 21-17 31x13 30-25
29x22 32-27 22-26 27-23 26x19 28-24 19x28"""
SHORT = Game(Game.new(AMERICAN).start, MOVES.split())
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


class Page:
    def __init__(self, device, site, **options):
        self.device, self.sockets = device(**CLIPBOARD, **options), []
        self.player = self.device.play(site)
        self.player.page.on("websocket", lambda socket: self.sockets.append(socket.url))
        self.change(motion="reduced")
        self.tap, self.move = self.player.tap, self.player.move

    def change(self, **settings):
        self.player.run(f"stage.change(**{settings!r})")

    def copied(self):
        self.player.page.bring_to_front()
        return self.player.page.evaluate("navigator.clipboard.readText()")

    def open(self, link):
        self.player.page.evaluate("code => location.hash = code", link.rpartition("#")[2])

    def holds(self, condition):
        return self.player.read(f"bool({condition})")

    def outcome(self):
        return self.player.read("[[*map(str, scenes.top.game.moves)], str(scenes.top.game.outcome)]")


class Window(Driver):
    def __init__(self):
        self.host, self.time = create_host(), 0.0
        self.app = App(self.host, lambda: self.time, count(step=0.001).__next__, random.Random(1))
        self.stage, self.scenes = self.app.stage, self.app.scenes
        self.change, self.move = self.stage.change, self.tap_squares
        self.settle()

    def copied(self):
        return pygame.scrap.get_text()

    def open(self, link):
        pygame.scrap.put_text(link)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_LCTRL, unicode=""))

    def holds(self, condition):
        self.step(seconds=0.1)
        return eval(condition, vars(self).copy())

    def outcome(self):
        return [[*map(str, self.scene.game.moves)], str(self.scene.game.outcome)]


@pytest.fixture(params=["page", "window"])
def pair(request, device, shared_site, tmp_path, monkeypatch):
    monkeypatch.setenv("CROWNHEAD_HOME", str(tmp_path))
    first = Page(device, shared_site)
    second = Page(device, shared_site, kind=DESKTOP) if request.param == "page" else Window()
    yield first, second
    if request.param == "window":
        second.scenes.home()
        second.host._window.destroy()


def wait(pair, player, condition):
    deadline = time.monotonic() + 60
    while not player.holds(condition):
        assert time.monotonic() < deadline, condition
        for each in pair:
            each.holds("True")
        time.sleep(0.01)


def its_turn(plies):
    return f"scenes.top.name == 'game' and len(scenes.top.game.moves) == {plies} and scenes.top.board.entry"


def assert_both_have_the_game(pair):
    for each in pair:
        wait(pair, each, "scenes.top.game.outcome")
        assert each.outcome() == [[*map(str, SHORT.moves)], str(SHORT.outcome)]
        assert each.holds("[entry.result for entry in stage.profile.library()] == ['1-0']")


def assert_no_other_host(page, site):
    assert [url for url in page.device.requests if not url.startswith((site.url, "data:", "blob:"))] == []
    assert not page.sockets
    assert not any("mqtt" in url for url in page.device.requests)


def test_a_whole_game_by_link_reaches_no_other_host(pair, shared_site):
    for each in pair:
        each.change(relay="ws://127.0.0.1:9")
    pair[0].tap("options", "opponent=link", "play")
    for ply, move in enumerate(SHORT.moves):
        mover = pair[ply % 2]
        wait(pair, mover, its_turn(ply))
        mover.move(*move.path)
        mover.tap("send", "copy-link")
        pair[1 - ply % 2].open(mover.copied())
    assert_both_have_the_game(pair)
    assert_no_other_host(pair[0], shared_site)
    assert not any("ch1" in path for path in shared_site.requests)


def test_a_whole_live_game_outlasts_a_reload_and_the_brokers_restart(pair, shared_site):
    skip_if(missing_mosquitto())
    (host, guest), port = pair, free_port()
    broker = mosquitto if isinstance(guest, Page) else home_relay
    with ExitStack() as running:
        host.change(relay=(relay := running.enter_context(broker(port))))
        host.tap("options", "opponent=live")
        assert_no_other_host(host, shared_site)
        host.tap("play", "copy-link")
        guest.open(host.copied())
        wait(pair, guest, "scenes.top.name == 'join' and scenes.top.layer.find('connect')")
        guest.tap("connect")
        for ply, move in enumerate(SHORT.moves):
            if ply == 6:
                host.player.page.reload()
                host.player.arrive()
            wait(pair, pair[ply % 2], its_turn(ply))
            if ply == 11:
                running.close()
            pair[ply % 2].move(*move.path)
            if ply == 11:
                running.enter_context(broker(port))
        assert_both_have_the_game(pair)
    assert {url.rstrip("/") for url in host.sockets} == {relay}


def test_a_link_opens_a_closed_game_and_leaves_the_address(device, shared_site):
    player = device().play(shared_site, "app/#" + links.write(Record.of(SHORT)))
    player.wait_until("scenes.top.name == 'replay'")
    assert player.page.url == shared_site.url + "app/"
    player.tap("more", "share")
    assert player.read("scenes.top.dialog.name") == "share"
