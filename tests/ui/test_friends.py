"""Games by link and live, between two whole apps."""

import random

import pygame
import pytest
import zxingcpp
from PIL import Image

from game.host.protocol import FileOpened, Pasted, Typed
from game.pdn import links
from game.play.live import keys
from game.rules import VARIANTS, Side, Termination
from tools.screens.audit import drawn_text
from tools.screens.distant import together
from tools.screens.driver import Driver

RELAY = "wss://relay.example"


@pytest.fixture
def pair():
    ours = Driver()
    return ours, Driver(broker=ours.host.broker)


def shown(player):
    return " ".join(text for text, _ in drawn_text(player))


def send(player):
    player.tap("send", "share")
    return Pasted(player.host.shared[-1])


def by_link(pair, moves=((11, 15), (23, 19))):
    """Return the links that were sent."""
    pair[0].tap("options", "opponent=link", "play")
    sent = []
    for ply, move in enumerate(moves):
        pair[ply % 2].tap_squares(*move)
        sent.append(send(pair[ply % 2]))
        pair[1 - ply % 2].send(sent[-1])
    return sent


def live(pair, **choices):
    host, guest = pair
    for each in pair:
        each.stage.change(relay=RELAY)
    host.stage.change(**choices)
    host.tap("options", "opponent=live", "play", "share")
    guest.send(Pasted(host.host.shared[-1]))
    together(*pair, seconds=3)


def scanned(player):
    picture = Image.frombytes("RGB", player.surface.get_size(), pygame.image.tobytes(player.surface, "RGB"))
    return [code.text for code in zxingcpp.read_barcodes(picture)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_every_variant_moves_and_a_resignation_travel_by_link(pair, variant):
    first, second = pair
    first.stage.change(variant=variant, opponent="link", own_name="[Zoë] {1}")
    first.tap("play")
    rng = random.Random(0)
    for ply in range(4):
        mover = pair[ply % 2]
        mover.tap_squares(*rng.choice(mover.scene.game.position.legal_moves()).path)
        pair[1 - ply % 2].send(send(mover))
    first.tap("more", "resign", "yes")
    second.send(send(first))
    assert second.scene.game == first.scene.game
    assert (len(second.scene.game.moves), second.scene.dialog.title) == (4, "You win!")
    assert "[Zoë] {1} resigned." in shown(second)
    assert [len(each.stage.profile.library()) for each in pair] == [1, 1]
    assert first.host.asked_for == second.host.asked_for == []
    second.tap("review")
    assert second.scene.name == "review"


def test_the_friends_move_is_seen_being_played(pair):
    pair[0].tap("options", "opponent=link", "play")
    pair[0].tap_squares(11, 15)
    friend = pair[1]
    friend.step(send(pair[0]))
    friend.settle(lambda: friend.scene.name == "game")
    assert not friend.scene.board.game.moves
    friend.settle(lambda: friend.scene.board.moving)
    assert friend.scene.board.moving


def test_an_old_link_or_ones_own_never_rolls_the_game_back(pair):
    sent = by_link(pair, [(11, 15), (23, 19), (8, 11), (22, 17)])
    for link, words in (sent[1], "old one"), (sent[0], "that you sent"), (sent[2], "that you sent"):
        pair[0].send(link)
        assert len(pair[0].scene.game.moves) == 4
        assert words in pair[0].host.said[-1] or words in pair[0].stage.toasts[0].message
    assert len(pair[0].stage.profile.library()) == 1


@pytest.mark.parametrize("finished", [False, True])
def test_a_contrary_link_says_so_and_both_games_are_kept(pair, finished):
    first, _second = pair
    [turn] = links.find(by_link(pair)[1].text)
    other = turn.game.until(1).play("22-18")
    other = other.resign(Side.SECOND) if finished else other
    first.send(Pasted(links.write(turn._replace(game=other))))
    assert first.scene.dialog.title == "This link does not match"
    profile = first.stage.profile
    assert {profile.record(entry.id).game.moves for entry in profile.library()} == {turn.game.moves, other.moves}


def test_a_link_cannot_resign_or_agree_a_draw_for_its_reader(pair):
    [turn] = links.find(by_link(pair)[1].text)
    for forged in turn.game.resign(Side.FIRST), turn.game.agree_draw(), turn.game.lose_on_time(Side.FIRST):
        pair[0].send(Pasted(links.write(turn._replace(game=forged))))
        assert pair[0].scene.game == turn.game


def test_a_cut_link_is_refused(pair):
    pair[1].send(Pasted(by_link(pair)[0].text[:-2]))
    assert "cut short" in shown(pair[1])


def test_a_draw_is_offered_and_accepted_by_link_and_both_find_the_same_rematch(pair):
    first, second = pair
    by_link(pair)
    first.tap_squares(8, 11)
    first.tap("more", "draw")
    second.send(send(first))
    second.tap("accept")
    first.send(send(second))
    assert first.scene.game.outcome.termination is Termination.AGREEMENT
    for each in pair:
        each.tap("rematch")
    second.tap_squares(9, 14)
    first.send(send(second))
    assert (len(first.scene.game.moves), first.scene.match.score) == (1, (1, 1))
    assert len(first.stage.profile.library()) == 2


def test_home_shows_where_it_is_your_move_after_a_restart_and_there_is_no_analysis(pair):
    by_link(pair)
    pair[0].tap("back")
    by_link(pair, [(9, 14)])
    again = Driver(store=pair[0].host.store)
    again.settle(spare=True)
    assert again.control("friends").label == "Your move in 1 game"
    again.tap("friends", "friend-0")
    again.press(pygame.K_h)
    assert (len(again.scene.game.moves), again.scene.match.assisted) == (2, False)
    again.tap("back", "library", "games=0")
    assert not again.layer.find("replay")


@pytest.mark.parametrize("scale", [1, 2.625])
def test_the_qr_code_on_the_screen_holds_the_link(scale):
    player = Driver((360, 640), scale)
    player.set_up(moves="11-15 22-18 15x22")
    player.tap("more", "share")
    [link] = scanned(player)
    player.tap("copy-link")
    assert link == player.host.clipboard
    assert link.startswith("https://crownhead.example/#ch1")
    player.send(FileOpened("", link.encode()))
    assert (player.scene.name, len(player.scene.record.game.moves)) == ("replay", 3)


def test_a_puzzle_and_a_position_are_shared_as_bare_codes_where_there_is_no_address(pair):
    first, second = pair
    first.host.address = ""
    first.tap("today", "share", "copy-link")
    second.send(Pasted(first.host.clipboard))
    assert second.scene.puzzle == first.scene.puzzle
    first.tap("back", "library", "editor", "clear")
    first.tap_squares(10)
    first.tap("second-king")
    first.tap_squares(30)
    first.tap("more", "share", "copy-link")
    second.send(Pasted(first.host.clipboard))
    assert second.scene.record.game.position == first.scene.position


def test_with_no_relay_invite_says_why_and_offers_a_link(player):
    player.tap("options", "opponent=live", "play")
    assert "none is set" in shown(player)
    player.tap("yes")
    assert not player.scene.match.opponent.live
    assert player.host.asked_for == []


def test_a_relay_that_only_the_invitation_names_is_asked_about(pair):
    host, guest = pair
    host.tap("settings", "relay")
    host.send(Typed("relay.example"))
    assert "begins with wss://" in shown(host)
    host.send(Typed(RELAY))
    host.tap("back", "options", "opponent=live", "play")
    guest.send(Pasted(*scanned(host)))
    together(*pair)
    assert (RELAY in shown(guest), guest.host.asked_for) == (True, [])
    guest.tap("connect")
    together(*pair, seconds=3)
    assert [each.scene.session.friend_is_here for each in pair] == [True, True]
    assert not host.scene.dialog


def test_a_short_code_is_typed_and_a_third_person_is_told_that_the_seat_is_taken(pair):
    live(pair)
    third = Driver(broker=pair[0].host.broker)
    third.stage.change(relay=RELAY)
    third.tap("options", "opponent=live", "join", "code")
    third.send(Typed(keys.short_code(pair[0].scene.match.place.secret).lower()))
    third.tap("join")
    together(third, *pair, seconds=3)
    assert "The seat is taken" in shown(third)


def test_a_live_game_resumes_after_a_reload_and_ends_in_both_libraries(pair):
    host, guest = pair
    live(pair, clock="180+2")
    host.tap_squares(11, 15)
    assert not guest.layer.find("hint")
    guest.scene.session.line.hang_up()
    together(host, seconds=12)
    assert "Your friend is away" in shown(host)
    again = Driver(store=guest.host.store, broker=host.host.broker)
    together(host, again, seconds=5)
    assert 160 < again.scene.session.time_left(Side.SECOND) < 170
    again.tap_squares(22, 18)
    together(host, again)
    host.tap("more", "resign", "yes")
    together(host, again, seconds=2)
    for each in host, again:
        each.tap("review")
        assert (len(each.scene.record.game.moves), each.scene.record.result) == (2, "0-1")
    assert not host.host.broker.connections


def test_a_live_rematch_begins_when_both_have_asked(pair):
    host, guest = pair
    live(pair, ballot="drawn")
    opening = host.scene.game
    host.tap("more", "resign", "yes", "rematch")
    together(*pair, seconds=2)
    assert "wants to play again" in shown(guest)
    guest.tap("rematch")
    together(*pair, seconds=4)
    assert host.scene.game == guest.scene.game == opening
    assert [(each.scene.match.near, each.scene.match.leg) for each in pair] == [(Side.SECOND, 2), (Side.FIRST, 2)]


def test_an_invitation_can_be_withdrawn(player):
    player.stage.change(relay=RELAY, opponent="live")
    player.tap("play", "close", "more", "call-off")
    assert (player.stage.profile.library(), player.layer.find("friends")) == ([], None)


@pytest.mark.parametrize(("reply", "plies"), [((23, 19), 3), ((22, 18), 2)], ids=["legal", "a capture is due"])
@pytest.mark.parametrize("dragged", [False, True])
def test_a_premove_is_played_only_if_it_is_legal(pair, reply, plies, dragged):
    host, guest = pair
    live(pair)
    host.tap_squares(11, 15)
    host.touch(host.square(8), host.square(11)) if dragged else host.tap_squares(8, 11)
    together(*pair)
    guest.tap_squares(*reply)
    together(*pair, seconds=3)
    assert [len(each.scene.game.moves) for each in pair] == [plies, plies]
    assert not host.scene.board.premove.squares


def test_low_time_is_heard_once_and_a_closed_window_keeps_its_times(player, monkeypatch):
    heard = []
    monkeypatch.setattr(player.stage.sounds, "play", heard.append)
    player.tap("options", "opponent=friend", "clock", "clock=300+0", *["minutes-less"] * 4, "done", "play")
    player.tap_squares(11, 15)
    together(player, seconds=45)
    player.step(pygame.Event(pygame.WINDOWMINIMIZED))
    left = player.scene.session.time_left(Side.SECOND)
    together(player, seconds=100)
    player.step(pygame.Event(pygame.WINDOWRESTORED), seconds=1)
    assert (player.scene.session.time_left(Side.SECOND), heard.count("hurry")) == (left, 0)
    together(player, seconds=7)
    player.step(pygame.Event(pygame.QUIT))
    assert heard.count("hurry") == 1
    again = Driver(store=player.host.store)
    assert again.stage.profile.current.clock.spent == pytest.approx(60_000 - 1000 * (left - 7), abs=1)
