import re

import pytest
from babel.messages.pofile import read_po

from game import i18n
from tools.screens.driver import Driver
from tools.translations import source_messages


def fields(text):
    return set(re.findall(r"\{.*?\}", text))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", i18n.languages()[1:])
def test_a_catalogue_translates_every_message_and_keeps_its_fields(code):
    with (i18n.LOCALES / f"{code}.po").open("rb") as file:
        catalogue = list(read_po(file))[1:]
    assert {(each.context, each.id) for each in catalogue} == {
        (each.context, each.id) for each in list(source_messages())[1:]
    }, f"run: python -m tools.translations {code}"
    for message in catalogue:
        english = forms(message.id)
        key = f"{message.context}\x04{english[0]}" if message.context else english[0]
        assert i18n.catalogue(code).messages[key] == forms(message.string)
        # A singular may spell out its count, as the English may.
        for translated, source in zip(forms(message.string), [english[0], *english[-1:] * 5], strict=False):
            assert translated, english
            assert fields(source) <= fields(translated) <= fields(english[-1]), english


@pytest.mark.parametrize(
    ("tags", "code"),
    [(["es-MX"], "es"), (["es_ES.UTF-8"], "es"), (["", "ca", "ES"], "es"), (["en-GB", "es"], "en"), (["fr"], "en")],
)
def test_the_first_language_that_we_have_is_chosen(tags, code):
    assert i18n.set_language(*tags) == code


def test_plurals_are_real():
    i18n.set_language("es")
    games = [i18n.ngettext("{count} game", "{count} games", count).format(count=count) for count in (0, 1, 2)]
    assert games == ["0 partidas", "1 partida", "2 partidas"]


def test_the_setting_overrides_the_systems_language():
    player = Driver(language="es-AR")
    assert player.control("play").label == "Jugar"
    player.tap("settings", "language=en", "back")
    assert player.control("play").label == "Play"
    assert Driver(store=player.host.store, language="es").control("play").label == "Play"
