"""Translation. A language is one gettext catalogue, `assets/locale/CODE.po`, read as it is."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.resources import ASSETS

LOCALES = ASSETS / "locale"
SOURCE_LANGUAGE = "en"

_FIELD = re.compile(r'^(msgctxt|msgid|msgid_plural|msgstr)(?:\[\d+\])?((?:\s+".*")+)', re.MULTILINE)
_CONTEXT_MARK = "\x04"  # gettext's own separator between a context and its message


class Catalogue(NamedTuple):
    """One language's messages: each maps to its translation, or to one per plural form."""

    code: str
    messages: dict[str, list[str]]
    plural_form: Callable[[int], int]

    @property
    def name(self) -> str:
        # Translators: the name of this language, in this language.
        english = N_("English")
        return self.translate(english) or (english if self.code == SOURCE_LANGUAGE else self.code)

    def translate(self, message: str, form: int = 0) -> str | None:
        forms = self.messages.get(message, ())
        return forms[form] or None if form < len(forms) else None


def _read_messages(text: str) -> dict[str, list[str]]:
    messages: dict[str, list[str]] = {}
    context, forms = "", list[str]()
    for keyword, quoted in _FIELD.findall(text):
        value = "".join(json.loads(line) for line in quoted.strip().split("\n"))  # PO escapes are JSON's
        if keyword == "msgctxt":
            context = value + _CONTEXT_MARK
        elif keyword == "msgid":
            forms = messages[context + value] = []
            context = ""
        elif keyword == "msgstr":
            forms.append(value)
    return messages


@cache
def catalogue(code: str) -> Catalogue:
    """The catalogue of one of `languages()`."""
    if code == SOURCE_LANGUAGE:
        return Catalogue(code, {}, lambda count: int(count != 1))
    import gettext  # only for its plural rules, which English does without

    messages = _read_messages((LOCALES / f"{code}.po").read_text(encoding="utf-8"))
    header = dict(line.split(": ", 1) for line in messages.pop("")[0].splitlines())
    rule = header["Plural-Forms"].partition("plural=")[2].rstrip("; ")
    return Catalogue(code, messages, gettext.c2py(rule))


def languages() -> list[str]:
    """The codes of all languages, English first."""
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALES.glob("*.po"))]


_current = catalogue(SOURCE_LANGUAGE)


def set_language(*wanted: str) -> str:
    """Switch to the first that we have of some tags such as `es-MX` or `es_ES.UTF-8`, else English. Return its code."""
    global _current
    known = {code.lower(): code for code in languages()}
    tags = [tag.partition(".")[0].replace("-", "_").lower() for tag in wanted]
    matches = (known[name] for tag in tags for name in (tag, tag.partition("_")[0]) if name in known)
    _current = catalogue(next(matches, SOURCE_LANGUAGE))
    return _current.code


def _(message: str) -> str:
    """Translate now. Fill in `{named}` fields afterwards, with `str.format`."""
    return _current.translate(message) or message


def pgettext(context: str, message: str) -> str:
    """Translate a word that means different things in different places."""
    return _current.translate(context + _CONTEXT_MARK + message) or message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.translate(singular, _current.plural_form(count)) or (singular if count == 1 else plural)


def N_(message: str) -> str:  # noqa: N802  gettext's customary name
    """Mark a constant for the catalogues; pass it to `_` where it is shown."""
    return message
