"""Alpha-beta with pruning, for training games, the book and judging puzzles. A change here changes what a seed trains.

It takes the game's `Tuning`, so that a part of the search can be tried on more games than Python has time for.
"""

from game.engine.evaluation.swings import PLAIN
from game.engine.search.tuning import HISTORY_PACE, STRIDE_FROM
from game.engine.verdict import INFINITY, MATE, PROVEN, TABLE_WIN
from tools.engine.native.board import END, KINGS, START, TAKEN, captures, jumpers, legal_moves, steps
from tools.engine.native.endings import index_of
from tools.engine.native.evaluation import FALL, RISE, advance, evaluate, set_root, swing
from tools.engine.native.jit import Ints, bit_count, compiled, lowest_bit
from tools.engine.native.state import BITS, MAX_PLY, State

_LOWER, _UPPER, _EXACT = 1, 2, 3


@compiled
def _history_slot(move: Ints, kings: int, side: int) -> int:
    kind = 2 * side + (1 if move[START] & kings else 0)
    return (kind * BITS + lowest_bit(move[START])) * BITS + lowest_bit(move[END])


@compiled
def _sort(state: State, ply: int, count: int, hint: int, kings: int, side: int) -> None:
    order, ranks = state.order[ply], state.ranks
    for number in range(count):
        move = state.moves[ply, number]
        rank = INFINITY if number == hint else 0 if move[TAKEN] else state.history[_history_slot(move, kings, side)]
        place = number
        while place and ranks[place - 1] < rank:
            ranks[place], order[place] = ranks[place - 1], order[place - 1]
            place -= 1
        ranks[place], order[place] = rank, number


@compiled
def _reward(state: State, ply: int, refutation: int, kings: int, side: int) -> None:
    most = state.tuning.history
    for place in range(refutation + 1):
        slot = _history_slot(state.moves[ply, state.order[ply, place]], kings, side)
        history = state.history[slot]
        state.history[slot] += (
            most - history >> HISTORY_PACE if place == refutation else -(most + history >> HISTORY_PACE)
        )


@compiled
def _sample(state: State, own: int, enemy: int, kings: int, side: int, key: int) -> None:
    """Keep one position in 32, while there is room."""
    if not (key >> 20) + state.nodes & 31 and state.sampled < len(state.samples):
        sample = state.samples[state.sampled]
        sample[0], sample[1], sample[2], sample[3] = own, enemy, kings, side
        state.sampled += 1


@compiled
def search(
    state: State, own: int, enemy: int, kings: int, side: int, key: int, quiet: int, ply: int, depth: int,
    alpha: int, beta: int,
) -> int:  # fmt: skip
    state.nodes += 1
    moves, rules, limit, here = state.moves[ply], state.rules, state.limit, state.played + ply
    state.path[here] = key
    if quiet >= limit:
        return 0 if legal_moves(rules, moves, own, enemy, kings, side) else ply - MATE
    for back in range(4, quiet + 1, 2):
        if state.path[here - back] == key:
            state.oldest = min(state.oldest, ply - back)
            return 0
    if not own:
        return ply - MATE
    count, pieces = captures(rules, moves, own, enemy, kings, side), bit_count(own | enemy)
    stepping = count == 0
    if stepping and pieces <= state.index.max_pieces:
        place = index_of(state.index, own, enemy, kings, side)
        if place >= 0:
            code = int(state.endings[place])
            score = TABLE_WIN - ply - (code >> 1) if code else 0
            return score if code & 1 else -score
    if ply >= MAX_PLY:
        return 0

    entry, hint, scouting = state.table[key & state.slot_mask ^ side], -1, beta - alpha == 1
    forced, tabled, tuning = count == 1, depth > 0 and count != 1, state.tuning
    if tabled and entry.key == key + state.salt:
        hint, score = entry.move, int(entry.score)
        proven = abs(score) > PROVEN
        comparable = entry.quiet == quiet or (not proven and max(entry.quiet, quiet) + depth <= limit // 2)
        if scouting and entry.depth >= depth and comparable:
            if proven:
                score += ply if score < 0 else -ply
            if entry.bound & (_LOWER if score >= beta else _UPPER):
                return score

    if stepping:
        if depth <= 0 or (scouting and abs(beta) < PROVEN):
            static = evaluate(state, ply, pieces, side)
            if 4 * quiet > limit:
                static = static * 4 * (limit - quiet) // (3 * limit)
            if state.sampling and pieces > 5 and abs(static) < 150 and abs(static - beta) < 90:
                _sample(state, own, enemy, kings, side, key)
            if depth <= 0:
                return static
            if static <= alpha:
                gap, plain = (alpha - static) * PLAIN, tuning.futility_margin * depth - tuning.futility_rebate
                if depth <= tuning.futility_depth and gap >= plain * swing(state, ply, side, RISE):
                    return static
            else:
                gap, fall = (static - beta) * PLAIN, swing(state, ply, side, FALL)
                standing = depth <= tuning.reverse_depth and gap >= tuning.reverse_margin * depth * fall
                if standing and not jumpers(rules, enemy, own, kings, 1 - side):
                    return static
                if depth >= tuning.probcut_depth > 0 and gap >= tuning.probcut_lead * fall:
                    margin = (tuning.probcut_margin + tuning.probcut_slope * depth) * fall // PLAIN
                    state.nodes -= 1
                    score = search(
                        state, own, enemy, kings, side, key, quiet, ply, 2 * depth // 5, alpha + margin, beta + margin
                    )
                    if score >= beta + margin:
                        return score if score > PROVEN else score - margin
                    if entry.key == key + state.salt:
                        hint = entry.move
        count = steps(rules, moves, own, enemy, kings, side)
        if not count:
            return ply - MATE

    _sort(state, ply, count, hint, kings, side)
    full = max(0, depth - 1 + (depth > 0 and forced) * tuning.extension)
    safe = stepping and tuning.sacrifice > 0 and depth > 1 and not jumpers(rules, enemy, own, kings, 1 - side)
    best, best_number, bound = -INFINITY, state.order[ply, 0], _UPPER
    outer, state.oldest = state.oldest, MAX_PLY
    for place in range(count):
        number = state.order[ply, place]
        move = moves[number]
        left, moved, crowned = enemy ^ move[TAKEN], own ^ move[START] ^ move[END], kings ^ move[KINGS]
        child = key + advance(state, ply, number, kings, side)
        waited = quiet + 1 if stepping and move[START] & kings else 0
        reach = full - state.reductions[min(depth, 31), min(place, 31)] if stepping and place else full
        if reach < full and safe and jumpers(rules, left, moved, crowned, 1 - side):
            reach += tuning.sacrifice
        ceiling = alpha + 1 if place and depth > 0 else beta
        while True:
            score = -search(state, left, moved, crowned, 1 - side, child, waited, ply + 1, reach, -ceiling, -alpha)
            if state.nodes >= state.max_nodes:
                return 0
            if score > alpha and reach < full:
                reach = full
            elif ceiling <= score < beta:
                ceiling = beta
            else:
                break
        best = max(best, score)
        if score >= beta:
            best_number, bound = number, _LOWER
            if stepping:
                _reward(state, ply, place, kings, side)
            break
        if score > alpha:
            alpha, best_number, bound = score, number, _EXACT
    if state.oldest < ply:
        bound &= _LOWER if best > 0 else _UPPER if best < 0 else 0
    state.oldest = min(outer, state.oldest)
    if tabled:
        entry.key, entry.bound, entry.depth, entry.move, entry.quiet = (
            key + state.salt,
            bound,
            depth,
            best_number,
            quiet,
        )
        entry.score = best + ply if best > PROVEN else best - ply if best < -PROVEN else best
    return best


@compiled
def _search_root(state: State, count: int, depth: int, alpha: int, beta: int) -> int:
    own, enemy, kings, side, order = state.own, state.enemy, state.kings, state.side, state.order[0]
    best = -INFINITY
    for place in range(count):
        number = order[place]
        move = state.moves[0, number]
        left, moved, crowned = enemy ^ move[TAKEN], own ^ move[START] ^ move[END], kings ^ move[KINGS]
        child = state.path[state.played] + advance(state, 0, number, kings, side)
        waited = state.quiet + 1 if not move[TAKEN] and move[START] & kings else 0
        ceiling = alpha + 1 if place else beta
        while True:
            score = -search(state, left, moved, crowned, 1 - side, child, waited, 1, depth - 1, -ceiling, -alpha)
            if state.nodes >= state.max_nodes:
                return 0
            if not ceiling <= score < beta:
                break
            ceiling = beta
        best = max(best, score)
        if score > alpha:
            alpha = state.score = score
            for later in range(place, 0, -1):
                order[later] = order[later - 1]
            order[0] = number
            if score >= beta:
                break
    return best


@compiled
def think(state: State, enough: int, most: int, skipped: int) -> int:
    """Deepen until `enough` nodes are used, and stop dead at `most`. Return the best move's number.

    `skipped` has a bit for each move's number to leave out. The score and the depth are left in the state.
    """
    state.path[state.played] = set_root(state)
    count = 0
    for number in range(legal_moves(state.rules, state.moves[0], state.own, state.enemy, state.kings, state.side)):
        if not skipped >> min(number, 63) & 1:
            state.order[0, count] = number
            count += 1
    state.nodes, state.max_nodes, state.score = 0, 1 << 60, 0
    for depth in range(1, 60):
        if depth > STRIDE_FROM and (depth - STRIDE_FROM) % state.stride:
            continue
        width = state.tuning.window if state.tuning.window and depth > 2 and abs(state.score) < PROVEN else 2 * INFINITY
        alpha, beta = max(-INFINITY, state.score - width), min(INFINITY, state.score + width)
        while True:
            score = _search_root(state, count, depth, alpha, beta)
            if state.nodes >= state.max_nodes or alpha < score < beta:
                break
            width *= 3
            if score <= alpha:
                alpha = max(-INFINITY, score - width)
            else:
                beta = min(INFINITY, score + width)
        state.depth, state.max_nodes = depth, most
        if state.nodes >= enough or abs(state.score) > PROVEN:
            break
    return int(state.order[0, 0])
