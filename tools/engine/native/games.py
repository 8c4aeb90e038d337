"""Whole games: duels between two engines, and self-play to learn from."""

from math import tanh

import numpy as np

from game.engine.verdict import PROVEN
from tools.engine.native.board import END, KINGS, START, TAKEN, jumpers, legal_moves, turned
from tools.engine.native.endings import index_of
from tools.engine.native.evaluation import set_root
from tools.engine.native.jit import IntRows, bit_count, compiled, highest_bit, lowest_bit
from tools.engine.native.search import think
from tools.engine.native.state import MAX_GAME, MAX_SLOTS, State

UNDECIDED = 2
POINTS_PER_LOGIT = 40
CERTAIN = 10_000  # a sample's label runs from minus this, a loss, to this, a win

_HUNT = 8  # plies
_LOOK_BACK = 0.75  # the share of a label that comes from the rest of the game, and not from its own search


@compiled
def _arrive(state: State, own: int, enemy: int, kings: int, side: int, quiet: int, played: int) -> int:
    state.own, state.enemy, state.kings, state.side, state.quiet, state.played = own, enemy, kings, side, quiet, played
    state.path[played] = set_root(state)
    return legal_moves(state.rules, state.moves[0], own, enemy, kings, side)


@compiled
def start(state: State, own: int, enemy: int, kings: int, side: int) -> int:
    """Begin a game, remembering nothing. Return the number of legal moves, which are those of ply 0."""
    state.salt += MAX_SLOTS
    for slot in range(len(state.history)):
        state.history[slot] = 0
    return _arrive(state, own, enemy, kings, side, 0, 0)


@compiled
def play(state: State, number: int) -> int:
    move = state.moves[0, number]
    left, moved = state.enemy ^ move[TAKEN], state.own ^ move[START] ^ move[END]
    quiet = state.quiet + 1 if not move[TAKEN] and move[START] & state.kings else 0
    return _arrive(state, left, moved, state.kings ^ move[KINGS], 1 - state.side, quiet, state.played + 1)


@compiled
def _result(state: State, count: int) -> int:
    """1, 0 or -1 for the side to move, by the rules, a first repetition or the endgame tables; or `UNDECIDED`."""
    if not count:
        return -1
    if state.quiet >= state.limit or state.played >= MAX_GAME:
        return 0
    for back in range(4, state.quiet + 1, 2):
        if state.path[state.played - back] == state.path[state.played]:
            return 0
    if bit_count(state.own | state.enemy) > state.index.max_pieces or state.moves[0, 0, TAKEN]:
        return UNDECIDED
    place = index_of(state.index, state.own, state.enemy, state.kings, state.side)
    if place < 0:
        return UNDECIDED
    code = state.endings[place]
    return 0 if not code else 1 if code & 1 else -1


@compiled
def duel(first: State, second: State, own: int, enemy: int, kings: int, side: int) -> int:
    """1, 0 or -1 for `first`, which is to move. A game ends early once both agree that it is won, or dead level."""
    start(second, own, enemy, kings, side)
    count, level, lead = start(first, own, enemy, kings, side), 0, 0
    while True:
        mover, sign = (second, -1) if first.played & 1 else (first, 1)
        result, number = _result(first, count), 0
        if result != UNDECIDED:
            return sign * result
        if count > 1:
            number = think(mover, mover.allowance, mover.allowance, 0)
            score = sign * mover.score
            level = level + 1 if abs(score) <= 5 and bit_count(first.own | first.enemy) <= 12 else 0
            lead = max(lead, 0) + 1 if score > 160 else min(lead, 0) - 1 if score < -160 else 0
            if level >= 6 or abs(lead) >= 4:
                return 0 if level else 1 if lead > 0 else -1
        play(second, number)
        count = play(first, number)


@compiled
def _random_move(state: State, count: int, retries: int) -> int:
    """Moves that offer a piece are drawn again, since most of them only lose it."""
    number = np.random.randint(0, count)
    for _ in range(retries):
        move = state.moves[0, number]
        left, moved = state.enemy ^ move[TAKEN], state.own ^ move[START] ^ move[END]
        if jumpers(state.rules, left, moved, state.kings ^ move[KINGS], 1 - state.side):
            number = np.random.randint(0, count)
    return number


@compiled
def _open(state: State) -> int:
    """A random opening. One in five starts with men missing, which may leave a side one short."""
    own, enemy = ours, theirs = state.rules.home[0], state.rules.home[1]
    army = bit_count(own)
    if np.random.random() < 0.2:
        for _ in range(np.random.randint(1, 2 * army // 3 + 1)):
            own &= ~(1 << np.random.randint(0, highest_bit(ours) + 1))
        wanted = min(army, bit_count(own) + (np.random.randint(-1, 2) if np.random.random() < 0.4 else 0))
        while bit_count(enemy) > wanted:
            enemy &= ~(1 << np.random.randint(lowest_bit(theirs), highest_bit(theirs) + 1))
    count = start(state, own, enemy, 0, 0)
    for _ in range(np.random.randint(2, army - 1)):
        if count:
            count = play(state, _random_move(state, count, 3))
    return count


@compiled
def _note(state: State, samples: IntRows, total: int) -> int:
    """Add the position, seen from below, with its score. A position with a capture due is never evaluated."""
    if state.moves[0, 0, TAKEN]:
        return total
    for column, pieces in enumerate((state.own, state.enemy, state.kings)):
        samples[total, column] = turned(state.rules, pieces) if state.side else pieces
    samples[total, 3] = int(CERTAIN * tanh(state.score / (2 * POINTS_PER_LOGIT)))
    return total + 1


@compiled
def _label(samples: IntRows, line: IntRows, length: int, value: float) -> None:
    """Blend the first mover's final value back into the samples of a line, each given by its row and its side."""
    for place in range(length - 1, -1, -1):
        row, sign = line[place, 0], 1 - 2 * line[place, 1]
        value = _LOOK_BACK * value + (1 - _LOOK_BACK) * sign * samples[row, 3]
        samples[row, 3] = int(sign * value)


@compiled
def _play_one(state: State, samples: IntRows, total: int, line: IntRows, nodes: int, fewest: int) -> int:
    """Now and then a random move is tried. One that loses at once is noted and taken back, to keep the game alive."""
    count, length, decided, level, hunt = _open(state), 0, 0, 0, 0
    margin, patience = (200, 50) if np.random.random() < 0.08 else (130, 3)
    while _result(state, count) == UNDECIDED:
        if count == 1:
            count = play(state, 0)
            continue
        number, sign = think(state, nodes, 4 * nodes, 0), 1 - 2 * state.side
        score, row = state.score, total
        total = _note(state, samples, total)
        if total > row:
            line[length, 0], line[length, 1] = row, state.side
            length += 1
        value = sign * CERTAIN * tanh(score / (2 * POINTS_PER_LOGIT))
        decided = decided + 1 if abs(score) > margin else 0
        # Where a lone king draws against several pieces, a lead against a king is not taken on trust.
        weaker = state.enemy if bit_count(state.own) > bit_count(state.enemy) else state.own
        if state.limits_endings and weaker & state.kings and abs(score) < PROVEN:
            decided = decided if abs(score) > 3 * margin else 0
            hunt = hunt + 1 if bit_count(weaker) == 1 and bit_count(state.own | state.enemy) <= 4 else 0
            if hunt >= _HUNT or state.quiet >= 2 * _HUNT:
                _label(samples, line, length, 0.0)
                return total
        level = level + 1 if abs(score) < 8 and state.quiet else 0
        stalled = level >= 6 or state.quiet >= min(state.limit // 2, 24)
        if abs(score) > PROVEN or decided >= patience or stalled or bit_count(state.own | state.enemy) < fewest:
            _label(samples, line, length, 0.6 * value if stalled and not decided else value)
            return total
        whim = _random_move(state, count, 1) if np.random.random() < 0.2 else number
        if whim != number:
            before = state.own, state.enemy, state.kings, state.side, state.quiet, state.played
            count = play(state, whim)
            while count == 1 and _result(state, count) == UNDECIDED:
                count = play(state, 0)
            if _result(state, count) == UNDECIDED:
                think(state, nodes, 4 * nodes, 0)
                if abs(state.score) < 60 and np.random.random() < 0.5:
                    _label(samples, line, length, value)
                    length = 0
                    continue
                total = _note(state, samples, total)
            _arrive(state, *before)
        count = play(state, number)
    _label(samples, line, length, CERTAIN * _result(state, count) * (1.0 - 2 * state.side))
    return total


@compiled
def self_play(state: State, samples: IntRows, line: IntRows, seed: int, nodes: int, fewest: int) -> int:
    """Nearly fill `samples` with rows of own, enemy, kings and label. Return how many. `line` is scratch space.

    Three games in four stop below `fewest` pieces, since long endings would give most of the samples.
    """
    np.random.seed(seed)
    total = game = 0
    while total + 2 * MAX_GAME < len(samples):
        total = _play_one(state, samples, total, line, nodes, fewest if game % 4 else 0)
        game += 1
    return total
