from tests.conftest import CAST

STAFF = {"carmen", "dora", "raul", "ines"}
ANYBODY = {*CAST, None}
WHO_GETS_IN = {
    "GET /sign-in/code": set(),  # until a password has been given
    "POST /sign-in/code": set(),
    "GET /pair": ANYBODY,
    "POST /pair": ANYBODY,
    "GET /pair/AAAA": ANYBODY,
    "POST /account/pair": STAFF,
    "GET /account/authenticator": STAFF,
    "POST /account/authenticator": STAFF,
    "GET /account/authenticator/remove": STAFF,
    "POST /account/authenticator/remove": STAFF,
    "GET /people/security": {"ines"},
    "POST /people/security/app/required": {"ines"},
    "POST /people/security/sign-out": {"ines"},
    "POST /people/3/reset-app": {"ines"},
    "POST /people/hand-over": {"ines"},
}


def prepare(visit):
    """The standing cast is enough."""
