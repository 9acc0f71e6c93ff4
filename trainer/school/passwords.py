"""Which passwords may be chosen, and how they are stored."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from trainer.questions.folding import normalized, plain
from trainer.school import RefusedError
from trainer.words.language import later

_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Each thread that has hashed keeps those 19 MiB. More than two gain nothing on two cores.
_HASHING = ThreadPoolExecutor(2, "passwords")
_LEAST_SCORE = 3  # zxcvbn's mark for a hundred million guesses
_JUDGED_LENGTH = 32  # a longer run of symbols can cost zxcvbn a second
_ONE_AT_A_TIME = Lock()  # zxcvbn keeps each call's extra words in a global
_WORDS_OF_THE_TRADE = """
    dealer trainer dealertrainer blackjack casino croupier crupier trainee supervisor pitboss admin
    administrador aprendiz entrenador veintiuno veintiuna baraja naipes cartas fichas apuesta ruleta
"""
# zxcvbn's own lists are English.
_COMMON_IN_SPANISH = """
    contrasena contrasenia micontrasena clave miclave secreto secreta usuario acceso entrar nueva
    hola holamundo bienvenido bienvenida teamo tequiero mucho amor miamor mivida corazon familia
    mama papa dios jesucristo futbol realmadrid barcelona bocajuniors riverplate penarol nacional
    america mexico espana argentina uruguay colombia venezuela chile peru estrella mariposa princesa
    trabajo uno dos tres cuatro cinco enero febrero marzo abril mayo junio julio agosto septiembre
    octubre noviembre diciembre primavera verano otono invierno
"""


class WeakPasswordError(RefusedError):
    pass


def _normal(password: str) -> str:
    """Phones and laptops do not all encode `ñ` in the same way."""
    return normalized("NFKC", password)


def _is_guessable(password: str, names: tuple[str, ...]) -> bool:
    from zxcvbn import zxcvbn

    own = [word for name in names for word in re.findall(r"[^\W_]+", plain(name))]
    known = [*map(plain, names), *own, *_WORDS_OF_THE_TRADE.split()]
    words = [*known, *_COMMON_IN_SPANISH.split()]
    bare = plain(password)
    # zxcvbn counts a space or a dot as a guess of its own, which lets `ana perez 1` through.
    joined = re.sub(r"[\s._-]", "", bare)
    # It also passes any three pieces, such as `anaperez123`, so the rest must stand by itself.
    longest_first = sorted((word for word in known if word[2:]), key=len, reverse=True)
    rest = re.sub("|".join(map(re.escape, longest_first)), "", joined)
    if joined and not rest:
        return True
    spellings = {password, bare, joined, rest} - {""}
    with _ONE_AT_A_TIME:
        return any(
            zxcvbn(each[:_JUDGED_LENGTH], words)["score"] < _LEAST_SCORE for each in spellings
        )


def hash_of_new(password: str, *names: str) -> str:
    """`names` are the person's own."""
    if _is_guessable(_normal(password), names):
        raise WeakPasswordError(
            later(
                "That password is too easy to guess. Try three or four unrelated words, and leave "
                "out your name, dates, and words such as “password” or “casino”."
            )
        )
    return _hash(_normal(password))


def _hash(password: str) -> str:
    return _HASHING.submit(_HASHER.hash, password).result()


@cache
def _decoy_hash() -> str:
    return _hash("")


def matches(stored: str | None, password: str) -> bool:
    """Takes as long with nothing stored as for a wrong password."""
    try:
        _HASHING.submit(_HASHER.verify, stored or _decoy_hash(), _normal(password)).result()
    except VerificationError:
        return False
    return stored is not None
