"""What templates may call, each in the visitor's language."""

from collections.abc import Callable, Hashable
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

import msgspec
from babel.dates import format_skeleton, format_timedelta
from flask import Flask
from jinja2 import StrictUndefined

from trainer.drills import COURSE
from trainer.game.cards import DECK_SIZE
from trainer.game.money import stack
from trainer.store.people import Role
from trainer.store.sittings import TIMED, UNCOUNTED
from trainer.web import felt
from trainer.web.form_token import new_token
from trainer.web.forms import ROLE_NAMES
from trainer.web.navigation import navigation, tab_links
from trainer.web.visitor import is_trusted, lang, school, spoken, zone
from trainer.words import labels, names, written
from trainer.words.labels import ACTIVITIES
from trainer.words.language import LANGUAGES, Language, language, show_number
from trainer.words.questions import sentence_of
from trainer.words.reasons import reason


@lru_cache(maxsize=4096)
def _drawn(spoken_in: Language, macro: Callable[..., str], *args: Hashable) -> str:
    """A picture that depends on nothing but its arguments and the language is drawn once."""
    return macro(*args)


def _ago(moment: datetime) -> str:
    if (moment - school().now()).total_seconds() > -60:
        return lang().say("just now")
    return format_timedelta(moment - school().now(), add_direction=True, locale=lang().code)


def _dated(skeleton: str, moment: datetime) -> str:
    return format_skeleton(skeleton, moment.astimezone(zone()), locale=lang().code)


def install_helpers(app: Flask) -> None:
    env = app.jinja_env
    # No template has globals of its own, and Jinja's chained map of them costs a tenth of a tap.
    env.make_globals = lambda d: env.globals  # type: ignore[method-assign]
    env.cache = {}  # there are few enough to keep all, without the upkeep of an LRU
    env.undefined = StrictUndefined
    env.trim_blocks = env.lstrip_blocks = True
    named = (
        names.card_name,
        names.spot_name,
        names.option_name,
        names.action_name,
    )
    of_written = (written.answer_text, written.key_text, written.feedback_texts)
    for words in (*named, names.felt_print, sentence_of, reason, *of_written):
        env.globals[words.__name__] = spoken(words)
    env.globals.update(
        _=spoken(Language.say),
        ngettext=spoken(Language.count),
        language=lambda: lang().code,
        drawn=spoken(_drawn),
        explained=lambda refusal: refusal.explain(lang()),
        navigation=navigation,
        tab_links=tab_links,
        is_trusted=is_trusted,
        labels=labels,
        new_token=new_token,
        book_of_house=lambda house_id: school().book(house_id),
        book_of_version=lambda version_id: school().version(version_id),
        plain_view=felt.View(set(), set(), set(), []),
        stack=stack,
        asking_view=felt.asking_view,
        marked_view=felt.marked_view,
        hand_asked_about=felt.hand_asked_about,
        shown_after=felt.shown_after,
        ACTIVITIES=ACTIVITIES,
        COURSE=COURSE,
        TIMED=TIMED,
        UNCOUNTED=UNCOUNTED,
        Role=Role,
        ROLE_NAMES=ROLE_NAMES,
        LANGUAGES=LANGUAGES,
        DECK_SIZE=DECK_SIZE,
    )
    env.filters.update(
        say=lambda text: text[lang().code],
        money=spoken(Language.show),
        number=lambda number, decimals=0: show_number(number, lang().code, decimals),
        percent=lambda hundredths: lang().say("%(n)s%%", n=Decimal(hundredths) / 100),
        ago=_ago,
        verbs_only=felt.verbs_only,
        day=lambda moment: _dated("MMMd", moment),
        date=lambda moment: _dated("yMMMd", moment),
        time=lambda moment: _dated("Hm", moment),
        moment=lambda moment: f"{_dated('yMMMd', moment)}, {_dated('Hm', moment)}",
        data=_as_json,
    )


def preload(app: Flask) -> None:
    """Compiles what a tap needs, or the first of a class would all wait for it."""
    for code in LANGUAGES:
        language(code)
    for name in app.jinja_env.list_templates():
        if name.startswith(("table/", "parts/")):
            app.jinja_env.get_template(name)


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
