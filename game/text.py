"""Searching people's text."""

import unicodedata

_ALIKE = str.maketrans("‘’‚‛ʼ´`′“”„«»‐‑‒–—−øł", "'" * 8 + '"' * 5 + "------ol")


def folded(text: str) -> str:
    """Without case or accents, and with straight quotes and plain dashes."""
    text = text.casefold().translate(_ALIKE)
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def matches(query: str, searched: str) -> bool:
    """Whether every word of a query is somewhere in a text that has been folded."""
    return all(word in searched for word in folded(query).split())
