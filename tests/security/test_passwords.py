import pytest

from tests.web.test_people import link_in
from tests.web.visitors import words
from trainer.school import passwords

NAMES = ("xquiroga", "Xiomara Quiroga Ibáñez")


@pytest.mark.parametrize(
    "password",
    [
        *("password123", "1234567890", "1q2w3e4r5t6y", "P@ssw0rd2027", "a" * 128, " " * 10),
        *("contraseña123", "Contrasena2027", "mi contraseña", "teamomucho1", "realmadrid10"),
        *("DealerTrainer1", "dealer trainer", "blackjack21", "Casino2027!", "crupier123"),
        *("xquiroga2027", "Xiomara Quiroga", "ibanez.xiomara", "Quiroga1234"),
        *("xiomaraquiroga123", "QuirogaIbáñez1990!", "xiomaraquirogaibanez", "casinodealer21"),
    ],
)
def test_a_guessable_password_is_refused(password):
    with pytest.raises(passwords.WeakPasswordError):
        passwords.hash_of_new(password, *NAMES)


@pytest.mark.parametrize(
    "password",
    [
        *("tortuga lámpara río", "otter lamp gravel", "k3jd9smq0z", "vq7-Lm2_xRp9" + "é" * 116),
        "casino tortuga lámpara río",
    ],
)
def test_a_good_password_is_kept_whole(password):
    stored = passwords.hash_of_new(password, *NAMES)
    assert passwords.matches(stored, password)
    assert not passwords.matches(stored, password[:-1])
    assert not passwords.matches(stored, password.upper())


def test_nothing_matches_where_there_is_no_password():
    assert not passwords.matches(None, "")


def test_a_refusal_gives_advice_and_leaves_the_link_good(visit):
    link = link_in(visit("ines").post("/people", username="xq", name=NAMES[1], roles="trainee"))
    browser, weak = visit(), dict.fromkeys(("password", "again"), "xiomaraquiroga")
    assert "three or four unrelated words" in words(browser.post(link, **weak))
    assert "fácil de adivinar" in words(browser.post(link, {"Accept-Language": "es"}, **weak))
    assert browser.get(link).status_code == 200
