import re
import time

import pyotp
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.serving import served

PASSWORD = "siete y medio, o veintiuno"


def submit(page, **fields):
    for name, text in fields.items():
        page.fill(f"#{name}", text)
    with page.expect_navigation():
        page.press(f"#{name}", "Enter")


def test_an_admin_sets_up_an_app_signs_in_with_it_and_pairs_a_phone(open_page, tmp_path):
    laptop, phone = open_page("desktop"), open_page("phone", "es")
    with served(data=tmp_path) as server:
        laptop.goto(re.search(r"\S+/link/\S+", server.printed)[0])
        submit(
            laptop, name="Inés Bravo", username="ines", password="inesbravo1", again="inesbravo1"
        )
        expect(laptop.locator("#password-error")).to_be_visible()
        assert_accessible(laptop)
        submit(laptop, password=PASSWORD, again=PASSWORD)
        laptop.click("a[href='/people/security']")
        assert_accessible(laptop)
        laptop.click("a[href='/account/authenticator']")
        assert_accessible(laptop)
        app = pyotp.TOTP(laptop.inner_text("#key").replace(" ", ""))
        submit(laptop, code=app.now(), current=PASSWORD)

        laptop.context.clear_cookies()
        laptop.goto(f"{server.url}/account")
        submit(laptop, username="ines", password=PASSWORD)
        assert_accessible(laptop)
        submit(laptop, code=app.at(int(time.time()) + 30))
        laptop.click("form[action='/account/pair'] button")
        assert_accessible(laptop)

        phone.set_extra_http_headers({"Via": "1.1 wifi"})  # so that it is not this computer
        phone.goto(server.url)
        assert_accessible(phone)
        phone.click("a[href='/pair']")
        assert_accessible(phone)
        submit(phone, code=laptop.inner_text("#code"))
        expect(phone.locator("h1")).to_have_text("Inés Bravo")
        assert_accessible(phone)
        laptop.goto(f"{server.url}/account")
        assert_accessible(laptop)
        laptop.click("form[action$='/end'] button >> nth=0")
        expect(laptop.get_by_role("status")).to_be_visible()
        phone.reload()
        expect(phone).to_have_url(re.compile("/sign-in"))
