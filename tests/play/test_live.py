import json
import random

import pytest

from game.play.clock import TimeControl
from game.play.live import keys
from game.play.live.deeds import PHRASES, Verb
from game.play.live.joining import LIVE, hosted
from game.play.live.relay import relay_address
from game.play.match import Match
from game.profile import MemoryStore, Profile
from game.rules import AMERICAN, VARIANTS, Game, Outcome, Side, Termination
from tools.live.broker import Broker
from tools.live.end import End

RELAY = "ws://relay.example"


class Device:
    def __init__(self, world, name):
        self.world, self.name, self.store = world, name, MemoryStore()
        self.asleep_until, self.connections, self.match_id = 0, [], None
        self._start()

    def _start(self):
        self.profile = Profile(self.store)
        self.end = End(self._connect, lambda: self.world.now, self._save)

    def _connect(self, address, topics):
        self.connections.append(self.world.broker.connect(address, topics))
        return self.connections[-1]

    def _save(self, match, before):
        self.match_id = match.id
        self.profile.save_match(match, before)

    def join(self):
        self.end.join(self.world.secret, RELAY, self.name)
        return self

    def reload(self):
        """With no goodbye, and nothing but the store."""
        self.connections[-1].close()
        self._start()
        self.end.sit_down(self.profile.versions(self.match_id)[0]) if self.match_id else self.join()

    @property
    def session(self):
        return self.end.session

    def move(self, text=None):
        position = self.session.game.position
        self.session.play(self.session.game.play(text).moves[-1] if text else position.legal_moves()[0])


class World:
    def __init__(self, control=None, variant=AMERICAN, seed=0):
        self.now = 0.0
        self.broker = Broker(lambda: self.now, seed)
        match = hosted(Match.begin(Game.new(variant), LIVE, Side.FIRST, control), RELAY)
        self.secret, self.host = match.place.secret, Device(self, "host")
        self.host.end.sit_down(match)
        self.guest = Device(self, "guest").join()
        self.devices = [self.host, self.guest]

    def run(self, seconds=1, step=0.25):
        for _ in range(round(seconds / step)):
            self.now += step
            for device in self.devices:
                if self.now >= device.asleep_until:
                    device.end.tend()
        return self

    def play(self, *moves):
        for move in moves:
            next(each for each in (self.host, self.guest) if each.session.awaits_person).move(move)
            self.run()
        return self

    @property
    def game(self):
        assert self.host.session.game == self.guest.session.game
        return self.host.session.game

    def topic(self, name):
        return f"crownhead/1/{keys.sign(self.secret, 'topic')}/{name}"


def act(session, rng):
    wishes = [
        (0.02, Verb.DRAW, session.offer_draw),
        (0.03, Verb.ASK_BACK, session.undo),
        (0.4, Verb.ALLOW_BACK, lambda: session.answer_takeback(accept=True)),
        (0.5, Verb.DECLINE, lambda: session.answer_takeback(accept=False)),
        (0.002 * len(session.game.moves), Verb.RESIGN, session.resign),
    ]
    for chance, verb, deed in wishes:
        if rng.random() < chance and session.may(verb):
            deed()
    if session.may_claim:
        session.claim()
    elif session.awaits_person and rng.random() < 0.7:
        session.play(rng.choice(session.game.position.legal_moves()))


@pytest.mark.parametrize("batch", range(4))
def test_200_games_over_a_bad_network_end_alike_at_both_ends(batch):
    endings = set()
    for seed in range(50 * batch, 50 * batch + 50):
        rng = random.Random(seed)
        world = World(rng.choice([None, TimeControl(30), TimeControl(180, 2)]), rng.choice([*VARIANTS.values()]), seed)
        broker = world.broker
        broker.lost, broker.doubled, broker.delay = 0.25, 0.25, (0, rng.choice([0.3, 2, 6]))

        def settled(world=world):
            return all(
                each.session and each.session.game.outcome and not each.session.match.owed for each in world.devices
            )

        while not settled():
            assert world.now < 3000, seed
            world.run(1, step=1)
            if rng.random() < (0.01 if broker.running else 0.3):
                broker.stop() if broker.running else setattr(broker, "running", True)
            for device in world.devices:
                if world.now < device.asleep_until:
                    continue
                if rng.random() < 0.01:
                    device.reload()
                elif rng.random() < 0.01:
                    device.asleep_until = world.now + rng.uniform(3, 40)
                elif device.session and not device.session.game.outcome:
                    act(device.session, rng)
        broker.running = True
        world.run(60, step=2)
        for device in world.devices:
            [entry] = Profile(device.store).library()
            assert device.profile.record(entry.id).game == world.game, seed
        assert world.host.session.match.clock == world.guest.session.match.clock, seed
        endings.add(world.game.outcome.termination)
    assert len(endings) > 1


def test_a_third_person_with_the_invitation_cannot_sit_down_move_or_resign():
    world = World().run(3).play("11-15")
    world.devices.append(third := Device(world, "third").join())
    world.run(10)
    assert third.end.joining.line.seat_taken
    body = json.loads(world.broker.retained[world.topic("guest")][keys.DIGITS :]) | {"mine": ["1,1,r,,0", ""]}
    for key in (
        world.secret,
        "",
        keys.shared_key(keys.guests_place(world.secret, RELAY, "third").private_key, third.end.joining.line.friend_key),
    ):
        world.broker.publish(world.topic("guest"), keys.sign(key, "guest" + json.dumps(body)) + json.dumps(body))
    world.run(5)
    assert not world.game.outcome
    assert len(world.play("22-18").game.moves) == 2


def test_replayed_mirrored_and_malformed_messages_change_nothing():
    world = World().run(3).play("11-15", "22-18", "15x22")
    before, rng = [each.session.match for each in world.devices], random.Random(0)
    texts = [text for _, text in world.broker.history]
    junk = ["", "{", "é" * 50, "0" * 32 + "[" * 5000, "x" * 1_000_000, *(text[:-3] + "1}" for text in texts)]
    for text in rng.sample(texts + junk, len(texts + junk)):
        for name in "door", "knock", "host", "guest", "other":
            world.broker.publish(world.topic(name), text)
    world.run(5)
    assert [each.session.match for each in world.devices] == before


@pytest.mark.parametrize("deeds", ["1,1,m,22-19,0", "1,1,m,11-15,0", "1,1,a,,0", "1,1,c,,0", "1,1,s,99,0", "nonsense"])
def test_a_friend_who_cheats_is_held_to_the_rules(deeds):
    world = World().run(3).play("11-15")
    world.devices.remove(world.guest)
    cheat = world.guest.session
    cheat.line.say(cheat._message() | {"mine": [deeds, ""]})
    world.run()
    assert world.host.session.game == cheat.game
    assert not world.host.session.standing.said


def test_the_broker_never_sees_the_secret():
    world = World().run(3).play("11-15")
    seen = repr(world.broker.history)
    assert not any(each in seen for each in (str(world.secret), f"{world.secret:x}", world.host.session.place.salt))


def test_lag_costs_nobody_time():
    world = World(TimeControl(60)).run(3)
    world.broker.delay = 1.5, 1.5
    for _ in range(10):
        mover = next(each for each in world.devices if each.session.awaits_person)
        world.run(1)
        mover.move()
        world.run(1.5)
    assert world.host.session.match.clock.readings[-2:] == (56_000, 55_000)


def test_a_friend_who_vanishes_is_shown_away_and_loses_on_time():
    world = World(TimeControl(60)).run(3).play("11-15")
    host = world.host.session
    assert host.friend_is_here
    world.guest.asleep_until = world.now + 100
    world.run(60)
    assert (host.friend_is_here, host.may_claim) == (False, False)
    world.run(20)
    host.claim()
    assert world.run(30).game.outcome == Outcome(Termination.TIME_FORFEIT, Side.FIRST)


def test_a_claim_before_its_time_is_not_accepted():
    world = World(TimeControl(60)).run(3).play("11-15", "22-18")
    world.guest.session._spent = 100_000
    world.guest.session.claim()
    world.run(5)
    assert not world.host.session.game.outcome


def test_takebacks_draws_and_rematches_need_consent():
    world = World().run(3).play("11-15", "23-19")
    host, guest = world.host.session, world.guest.session
    for accept, plies in (False, 2), (True, 0):
        host.undo()
        assert len(world.run().game.moves) == 2
        guest.answer_takeback(accept=accept)
        assert len(world.run().game.moves) == plies
    guest.say(PHRASES[0])
    guest.offer_draw()
    assert not world.run().game.outcome
    assert host.standing.said == ((Side.SECOND, PHRASES[0]),)
    host.answer_draw(accept=True)
    assert world.run().game.outcome.termination is Termination.AGREEMENT
    guest.offer_rematch()
    assert world.run(5).game.outcome
    host.offer_rematch()
    assert len(world.run(5).play("9-14").game.moves) == 1
    assert (world.guest.session.match.near, world.guest.session.match.score) == (Side.FIRST, (1, 1))


def test_a_short_code_forgives_its_spelling_and_finds_any_one_mistake():
    secret = 0x5A5A5A5A5A5A41
    code = keys.short_code(secret)
    assert keys.read_short_code(f" {code.lower().replace('-', ' ').replace('1', 'l').replace('0', 'o')} ") == secret
    for at in (at for at, letter in enumerate(code) if letter != "-"):
        for letter in set("0123456789ABCDEFGHJKMNPQRSTVWXYZ") - {code[at]}:
            with pytest.raises(ValueError, match="mistake"):
                keys.read_short_code(code[:at] + letter + code[at + 1 :])


@pytest.mark.parametrize(
    "typed", ["relay.example", "https://relay.example", "ws://", "ws://a:99999", "ws://a@b", "ws://a b"]
)
def test_what_is_no_relay_address_is_refused(typed):
    with pytest.raises(ValueError, match="begins with wss://"):
        relay_address(typed)
    assert relay_address(" WSS://Relay.Example:8884/ ") == "wss://relay.example:8884"
