"""How the commands speak: in which language, and of what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from trainer.words.language import LANGUAGES, Language, language

language_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    envvar="TRAINER_LANG",
    callback=lambda context, option, code: language(code),
    help="The language of results and errors.",
    show_default=True,
)


@contextmanager
def errors_explained(lang: Language | None = None) -> Iterator[None]:
    """Trouble with the data or the system ends in a sentence, and not a traceback."""
    from trainer.school import RefusedError
    from trainer.store.database import UnusableDatabaseError
    from trainer.store.database.sqlite_files import DataFileError

    try:
        yield
    except (RefusedError, DataFileError) as error:
        raise click.ClickException(error.explain(lang or language("en"))) from error
    except (UnusableDatabaseError, OSError) as error:
        raise click.ClickException(str(error)) from error
