"""Start a language's catalogue, or bring it up to date with the sources: `python -m tools.translations es`."""

import argparse

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from game.i18n import LOCALES
from game.resources import ASSETS


def source_messages() -> Catalog:
    """Every text that a player can see, in the game and on its web pages."""
    root, catalogue = ASSETS.parent, Catalog(project="Crownhead")
    for path in sorted([*(root / "game").rglob("*.py"), *(root / "build").rglob("*.py")]):
        for _, message, comments, context in extract_from_file("python", path, comment_tags=["Translators:"]):
            place = path.relative_to(root).as_posix(), 0
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    return catalogue


def update(code: str) -> list[str]:
    """Write the catalogue, and return the messages that still need translating."""
    path, known = LOCALES / f"{code}.po", Catalog()
    if path.exists():
        with path.open("rb") as old:
            known = read_po(old)
    fresh = Catalog(code, project="Crownhead", version="1", fuzzy=False, last_translator="Crownhead", charset="utf-8")
    fresh.msgid_bugs_address = ""
    fresh.language_team = code
    if path.exists():
        fresh.header_comment, fresh.creation_date = known.header_comment, known.creation_date
    else:
        fresh.header_comment = f"# Crownhead in {Locale.parse(code).english_name}."
    fresh.revision_date = fresh.creation_date
    missing = []
    for message in list(source_messages())[1:]:
        translated = known.get(message.id, message.context)
        message.string = translated.string if translated else message.string
        fresh[message.id] = message
        if not (translated and translated.string and all(translated.string)):
            missing.append(str(message.id))
    with path.open("wb") as new:
        write_po(new, fresh, width=120, include_lineno=False)
    return missing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", help="a language code, such as es or pt_BR")
    code = parser.parse_args().code
    try:
        Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        parser.error(f"{code} is not a language code")
    missing = update(code)
    print(*missing, f"{len(missing)} messages to translate in {LOCALES / code}.po", sep="\n")


if __name__ == "__main__":
    main()
