"""The words of a game file. Every pattern is bounded or never looks back, so any text is read in linear time."""

import re

_DASH = r"\-‐‑‒–—―−"
_GAP = r"\s\x00\x1a\u200b\u2060\ufeff"  # with the padding, end mark and invisible spaces of old and new editors
_JOIN = rf"[{_DASH}xX×:]"
_SPACED_JOIN = rf"\s{{0,3}}[{_DASH}xX×]\s{{0,3}}"
_SQUARE = r"[0-9]{1,3}+(?![0-9])"
_MOVE = rf"{_SQUARE}(?:(?:{_JOIN}{_SQUARE}){{1,20}}|(?:{_SPACED_JOIN}{_SQUARE}){{1,20}})"
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?[{_DASH}:][ ]?"
_RESULT = rf"{_HALF}{_TO}{_HALF}|(?:[12]{_TO}0|0{_TO}[012]|1[ ]?[{_DASH}][ ]?1)(?![0-9]|{_JOIN}[0-9])|1/2|½"
_PIECES = rf"[ ]?:[ ]?[WBwb][ ]?(?:[0-9Kk{_DASH}]|[ ]?,[ ]?){{0,200}}+"
_DAY = r"[0-9]{1,2}[-./][0-9]{1,2}"
_DATE = rf"(?:{_DAY}[-./][12][0-9]{{3}}|[12][0-9]{{3}}[-./]{_DAY})(?![0-9])(?:[ T][0-9]{{1,2}}(?::[0-9]{{2}}){{1,2}})?"
_LINE = r"[^\r\n]{0,4000}+"

TOKEN = re.compile(
    rf"""(?P<gap>[{_GAP}]{{0,4000}}+)(?:
      (?P<date>{_DATE})
    | (?P<result>{_RESULT}|\*)
    | (?P<move>{_MOVE})(?:[!?]{{0,4}}\*(?![0-9]))?      # a star on a move marks the only good one
    | (?P<number>[0-9]{{1,5}})[ ]?[.…]
    | (?P<tag>\[\s{{0,9}}(?P<name>\w{{1,80}}+)\s{{0,9}}"(?P<value>(?:[^"\\\r\n]++|\\.)*+)"\s{{0,9}}\])
    | (?P<loose_tag>\[[ ]*+(?P<loose_name>[^\W\d]\w{{0,79}}+)(?P<loose_value>[^\]\r\n]{{0,4000}}+)\]?)
    | (?P<comment>\{{)
    | (?P<ignored>\$[0-9]{{1,3}}|\([!?]{{1,2}}\)|%{_LINE}|(?<![^\r\n])(?:\#|//|;){_LINE})
    | ;[ ]*+(?P<remark>[^\W\d]{_LINE})
    | (?P<open>\()
    | (?P<close>\))
    | (?P<setup>/[ ]?(?i:FEN)(?P<setup_fen>[^/\r\n]{{0,400}}+)/)
    | (?P<fen>[WBwb?](?:{_PIECES}){{2}}|[WB?][ ]?:[ ]?[WB][K0-9][0-9K, {_DASH}]{{0,200}}+)
    | (?P<algebraic>[a-lA-L][0-9]{{1,2}}{_JOIN}[a-lA-L][0-9])
    | (?P<digits>[0-9][0-9lIoO{_DASH}xX×]{{0,40}}+)
    | (?P<word>[^\W\d_]{{1,200}}+)
    | (?P<mark>.|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)

MOVE_AHEAD = re.compile(rf"[\s.…):]{{0,20}}{_MOVE}")
TAG_LINE = re.compile(r"[\r\n][ \t]{0,20}\[[ ]?\w{1,80}[ ]{0,9}[\"“]")
LINE_BREAK = re.compile(r"\r*\n|\r")
SQUARES = re.compile(r"[0-9]+")
QUOTES = "\"“”„«»'‘’"

# A heading is a line with a word in it and no sign of a game, though it may well hold a date or a score.
HEADING = re.compile(r"[^\r\n\[{]{0,400}+")
WORD = re.compile(r"[^\W\d_][.]?[ ]?[^\W\d_]")
SIGN_OF_GAME = re.compile(
    rf"(?<![0-9])1[.)]{{1,3}}\s*{_MOVE}|{_MOVE}[!?]*[,;]?\s+(?![0-9]{{1,2}}:){_MOVE}|(?<!\w)[WBwb?](?:{_PIECES}){{2}}"
    rf"|[a-l][0-9]{_JOIN}[a-l][0-9]|/[ ]?(?i:FEN)|^%"
    rf"|^[0-9]{{1,3}}[.)…]{{1,3}}\s*{_MOVE}|^(?:0?9|1[0-2]){_JOIN}1[3-6](?![0-9])"  # a numbered move or an opening
)
