"""The words of a game file. Every pattern is bounded or never looks back, so any text is read in linear time."""

import re

DASH = r"\-‐‑‒–—―−"
_GAP = r"\s\x00\x1a\u200b\u2060\ufeff"  # with the padding, end mark and invisible spaces of old and new editors
# A few words are too little to tell Windows-1252 from 1251, which has Ч in place of × and Ѕ in place of ½.
_TIMES, HALF = "xX×Чх", r"(?:1/2|[½Ѕ]|0[.,]5)"
_JOIN = rf"[{DASH}{_TIMES}:]"
_SPACED_JOIN = rf"\s{{0,3}}[{DASH}{_TIMES}]\s{{0,3}}"
_NUMBER = r"[0-9]{1,3}+(?![0-9])"
_NAME = r"[a-jA-J](?:10|[1-9])(?![0-9])"
_LETTERS = rf"{_NAME}(?:(?:[ ]?{_JOIN}[ ]?|){_NAME}){{1,20}}"
MOVE = rf"(?:{_NUMBER}(?:(?:{_JOIN}{_NUMBER}){{1,20}}|(?:{_SPACED_JOIN}{_NUMBER}){{1,20}})|{_LETTERS})"
_TO = rf"[ ]?[{DASH}:][ ]?"
_RESULT = rf"{HALF}{_TO}{HALF}|(?:[12]{_TO}0|0{_TO}[012]|1[ ]?[{DASH}][ ]?1)(?![0-9]|{_JOIN}[0-9])|1/2|[½Ѕ]"
# In a bare FEN. A space ends a list only where a move follows it.
_PIECE = rf"[Kk]?(?:{_NAME}|[0-9]{{1,4}}+(?:[{DASH}][0-9]{{1,4}}+)?)"
_NEXT_PIECE = rf"(?:[ ]?,[ ]?|[ ]++(?![0-9]++[.)]*+[ ]?(?:[{DASH}{_TIMES}]|{MOVE})|{_LETTERS}))"
_LIST = rf"[ ]?:[ ]?[WBRwbr][ ]?(?:{_PIECE}(?:{_NEXT_PIECE}{_PIECE}){{0,60}}+(?:[ ]?,)?)?+(?![^\W\d])"
_FEN = rf"[WBRwbr?](?:(?:{_LIST}){{2,9}}+|(?=[ ]?:[ ]?[WBR][K0-9a-h]){_LIST})(?::[HF][0-9]{{1,4}}){{0,2}}"
_DAY = r"[0-9]{1,2}[-./][0-9]{1,2}"
_DATE = rf"(?:{_DAY}[-./][12][0-9]{{3}}|[12][0-9]{{3}}[-./]{_DAY})(?![0-9])(?:[ T][0-9]{{1,2}}(?::[0-9]{{2}}){{1,2}})?"
_LINE = r"[^\r\n]{0,4000}+"
# The only escape is \". A value may go on in the next line, unless this one looks closed or that one opens a tag.
_VALUE = r'(?:[^"\\\r\n]++|\\"|\\|(?<![\]\r\n])[\r\n]++(?![ \t]*+\[)){0,2000}'

TOKEN = re.compile(
    rf"""(?P<gap>[{_GAP}]{{0,4000}}+)(?:
      (?P<date>{_DATE})
    | (?P<ignored>\*(?={MOVE})|\$[0-9]{{1,9}}|\([!?]{{1,2}}\)|%{_LINE}|(?<![^\r\n])(?:\#|//|;){_LINE})
    | (?P<result>{_RESULT}|\*)
    | (?P<move>{MOVE})(?:[!?]{{0,4}}\*(?![0-9]))?      # a star on a move marks the only good one, or ends the game
    | (?P<number>[0-9]{{1,5}})[ ]?[.…]
    | (?P<tag>\[\s{{0,9}}(?P<name>\w{{1,80}}+)\s{{0,9}}"(?P<value>{_VALUE})"\s{{0,9}}\])
    | (?P<loose_tag>\[[ ]*+(?P<loose_name>[^\W\d]\w{{0,79}}+)(?P<loose_value>[^\]\r\n]{{0,4000}}+)\]?)
    | (?P<comment>\{{)
    | ;[ ]*+(?!{_LETTERS})(?P<remark>[^\W\d]{_LINE})
    | (?P<open>\()
    | (?P<close>\))
    | (?P<setup>/[ ]?(?i:FEN)(?P<setup_fen>[^/\r\n]{{0,400}}+)/)
    | (?P<fen>{_FEN})
    | (?P<digits>[0-9][0-9lIoO{DASH}xX×]{{0,40}}+|{_NAME}{_JOIN}[a-z0-9]{{0,3}}+)
    | (?P<word>[^\W\d_]{{1,200}}+)
    | (?P<mark>.|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)

MOVE_AHEAD = re.compile(rf"[\s.…):]{{0,20}}({MOVE})")
MOVE_SOON = re.compile(rf"(?<![0-9]){MOVE}")
ELLIPSIS = re.compile(r"…|[.][ ]?(?:[.]{2}|…)")
TAG_LINE = re.compile(r"[\r\n][ \t]{0,20}\[[ ]?\w{1,80}[ ]{0,9}[\"“]")
LINE_BREAK = re.compile(r"\r*\n|\r")
QUOTES = "\"“”„«»'‘’"
_SQUARE = re.compile(r"[a-j]?[0-9]+")

# A heading is a line with a word in it and no sign of a game, though it may well hold a date or a score.
HEADING = re.compile(r"[^\r\n\[{]{0,400}+")
WORD = re.compile(r"[^\W\d_][.]?[ ]?[^\W\d_]")
SIGN_OF_GAME = re.compile(
    rf"(?<![0-9])1[.)]{{1,3}}\s*{MOVE}|{MOVE}[!?]*[,;]?\s+(?![0-9]{{1,2}}:){MOVE}|(?<!\w)[WBRwbr?](?:{_LIST}){{2}}"
    rf"|^(?i:black|red|white)\W{{1,3}}(?:plays )?{MOVE}|^{_LETTERS}|/[ ]?(?i:FEN)|^%"
    rf"|^[0-9]{{1,3}}[.)…]{{1,3}}\s*{MOVE}|^(?:0?9|1[0-2]){_JOIN}1[3-6](?![0-9])"  # a numbered move or an opening
)


def squares_of(move: str) -> tuple[str, ...]:
    """In lower case, and without leading zeros."""
    return tuple(name.lstrip("0") or "0" for name in _SQUARE.findall(move.lower()))
