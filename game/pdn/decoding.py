"""From a file's bytes to text, and from anyone's text to text that is safe to show."""

import codecs
import re
from collections.abc import Callable

from game.i18n import _
from game.pdn.record import PdnError
from game.tasks import Task

MAX_BYTES = 32 * 1024 * 1024

_SLICE = 16 * 1024
# Windows-1252 is Latin-1 but for these 32 places. It is spelt out because pygbag lacks the codec.
_LATIN_1 = bytes(range(256)).decode("latin-1")
_WINDOWS_1252 = _LATIN_1[:0x80] + "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ" + _LATIN_1[0xA0:]
_STRAY = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of bytes that are not UTF-8
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")
# Controls, halves of surrogate pairs, and the marks that turn the text after them round.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def plain(text: str) -> str:
    """On one line, with single spaces and nothing that a screen or a terminal would obey."""
    return " ".join(_UNSAFE.sub(" ", text).split())


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_BYTES:
        raise PdnError(_("This file is larger than {size} MB, the most that can be read.").format(size=MAX_BYTES >> 20))


def decode(data: bytes | str) -> Task[str]:
    """UTF-16, or else UTF-8 in which any stray byte is Windows-1252, as in files that were joined together."""
    if isinstance(data, str):
        return data
    decoder, parts, done = _decoder(data), [], 0
    while done < len(data):
        text, used = decoder(data[done : done + _SLICE], done + _SLICE >= len(data))
        if not done and (data.startswith(_DOCUMENTS) or "\0" in text[:1000].rstrip("\0")):
            raise PdnError(_("This is not a plain text file. Unpack it, or save it as plain text."))
        parts.append(text)
        done += used
        yield
    return "".join(parts)


def _decoder(data: bytes) -> Callable[[bytes, bool], tuple[str, int]]:
    head = data[:200]
    if data.startswith(codecs.BOM_UTF16_LE) or head[1::2].count(0) > len(head) // 4 + head[::2].count(0):
        return lambda part, final: codecs.utf_16_le_decode(part, "replace", final)
    if data.startswith(codecs.BOM_UTF16_BE) or head[::2].count(0) > len(head) // 4 + head[1::2].count(0):
        return lambda part, final: codecs.utf_16_be_decode(part, "replace", final)
    return _utf_8_or_windows


def _utf_8_or_windows(part: bytes, final: bool) -> tuple[str, int]:
    try:
        return codecs.utf_8_decode(part, "strict", final)
    except UnicodeDecodeError:
        text, used = codecs.utf_8_decode(part, "surrogateescape", final)
    if len(text) == used:  # no UTF-8 at all: the usual case, which a table decodes far faster
        return codecs.charmap_decode(part[:used], "strict", _WINDOWS_1252)
    return _STRAY.sub(lambda stray: _WINDOWS_1252[ord(stray[0]) & 0xFF], text), used
