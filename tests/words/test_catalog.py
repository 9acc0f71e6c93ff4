"""A message with no Spanish fails here. `make messages` adds the entry to be translated."""

import re
from collections import Counter

from jinja2 import Environment, nodes

from tests.messages import ROOT, in_spanish, in_the_source


def forms(strings):
    return strings if isinstance(strings, tuple) else (strings,)


def test_the_catalogs_have_every_message_once_and_no_other():
    assert Counter(m.id for m in in_spanish()) == Counter(m.id for m in in_the_source() if m.id)


def test_every_message_is_translated():
    assert [m.id for m in in_spanish() if m.fuzzy or not all(forms(m.string))] == []


def test_a_translation_has_the_placeholders_of_its_message():
    def placeholders(text):
        return sorted(set(re.findall(r"%\(\w+\)s|%%|%", text)))

    for message in in_spanish():
        for english, spanish in zip(forms(message.id), forms(message.string), strict=True):
            assert placeholders(english) == placeholders(spanish), english


def test_no_template_has_words_of_its_own():
    for path in (ROOT / "templates").rglob("*.html"):
        tree = Environment().parse(path.read_text(encoding="utf-8"))
        markup = "".join(each.data for each in tree.find_all(nodes.TemplateData))
        markup = re.sub(r"Dealer Trainer|trainer [a-z-]+(?=</code>)", "", markup)  # in any language
        attributes = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
        between_tags = re.findall(r">([^<>]*)<", markup)
        assert not re.findall(r"[^\W\d]{3,}", " ".join(attributes + between_tags)), path


def test_each_thing_has_one_name():
    """The names are: bet, the app; regla, agregar, costo, destreza, la aplicación, corrección."""
    other_names = re.compile(
        r"(?<!%\()\b(wagers?|engine|cláusulas?|añ[aá]d\w+|costes?|habilidad\w*|motor|veredicto)\b",
        re.IGNORECASE,
    )
    texts = (text for m in in_spanish() for text in (*forms(m.id), *forms(m.string)))
    assert [text for text in texts if other_names.search(text)] == []
