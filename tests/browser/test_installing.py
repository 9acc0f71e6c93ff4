"""The journey of whoever installs it, and is the casino's only staff at first."""

import re
import shutil
import time

import pyotp
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee
from tests.responses import right_response
from tests.serving import served
from trainer import cli

PASSWORD = "siete y medio, o veintiuno"
NEW = {"password": PASSWORD, "again": PASSWORD}
NEXT_STEP = ".first-steps [aria-current] a"


def submit(page, **fields):
    for name, text in fields.items():
        page.fill(f"main [name={name}]", text)
    with page.expect_navigation():
        page.press(f"main [name={name}]", "Enter")


def trainer(data, *arguments):
    env = {"TRAINER_DATA": str(data), "DATABASE_URL": None}
    result = CliRunner().invoke(cli.main, list(map(str, arguments)), env=env)
    assert result.exit_code == 0, result.output
    return result.output


def link_in(printed):
    return re.search(r"\S+/link/\S+", printed)[0]


def get_ready_for_a_class(laptop, server):
    """By the strip of first steps alone. Gives the code on the trainee's slip."""
    laptop.goto(link_in(server.printed))
    submit(laptop, name="Inés Bravo", username="ines", password="inesbravo1", again="inesbravo1")
    expect(laptop.locator("#password-error")).to_be_visible()
    assert_accessible(laptop)
    submit(laptop, **NEW)
    laptop.click("main a[href$='/progressive']")
    submit(laptop, name="Casino del Río")
    assert_accessible(laptop)
    laptop.click(NEXT_STEP)
    submit(laptop, title="Mornings")
    submit(laptop, name="Ana Paz")
    laptop.click(NEXT_STEP)
    laptop.click("form[action$='/slips'] .primary")
    code = laptop.inner_text(".slip code")
    expect(laptop.locator(".first-steps")).to_have_count(0)
    return code


def open_as_admin(laptop, section):
    laptop.click(".areas summary")
    laptop.click(".areas a[href='/people']")
    laptop.get_by_role("link", name=section, exact=True).click()


def set_up_an_app(laptop):
    laptop.get_by_role("link", name="Security").click()
    assert_accessible(laptop)
    laptop.get_by_role("link", name="Set up mine").click()
    app = pyotp.TOTP(laptop.inner_text("#key").replace(" ", ""))
    laptop.reload()
    assert_accessible(laptop)
    submit(laptop, code=app.now(), current=PASSWORD)
    expect(laptop.get_by_role("status")).to_contain_text("is on")
    return app


def pair(laptop, phone, server):
    laptop.get_by_role("button", name="Pair a phone").click()
    phone.set_extra_http_headers({"Via": "1.1 wifi"})  # so that it is not this computer
    phone.goto(server.url)
    assert_accessible(phone)
    phone.click("a[href='/pair']")
    submit(phone, code=laptop.inner_text("#code"))
    expect(phone.locator(".me")).to_have_text("Inés Bravo")


def add_a_supervisor(laptop):
    open_as_admin(laptop, "People")
    laptop.get_by_label("Supervisor", exact=True).check()
    assert_accessible(laptop)
    submit(laptop, name="Bo Li")
    laptop.get_by_role("button", name="Let them choose it now").click()
    expect(laptop.locator(".me")).to_have_count(0)
    submit(laptop, **NEW)
    expect(laptop.locator(".me")).to_have_text("Bo Li")


def test_from_the_first_start_to_a_class_and_back_from_lost_data(open_page, tmp_path):
    laptop, own_phone, phone = open_page("desktop"), open_page("phone"), open_page("phone", "es")
    data, copy = tmp_path / "data", tmp_path / "copy.db"
    with served(data=data) as server:
        code = get_ready_for_a_class(laptop, server)
        phone.goto(server.url)
        submit(phone, code=code)
        assert_accessible(phone)
        submit(phone, **NEW)
        ana = Trainee(phone, server.url, data)
        phone.goto(f"{server.url}/drills")
        phone.click("form[action$='/shuffle'] button")
        phone.wait_for_load_state()
        ana.answer(right_response(ana.question))
        ana.carry_on()
        sitting, asked_next = phone.url.removeprefix(server.url), ana.place
        server.process.kill()

    with served(data=data) as server:
        assert "/link/" not in server.printed
        laptop.goto(server.url)
        open_as_admin(laptop, "Backups")
        app = set_up_an_app(laptop)
        pair(laptop, own_phone, server)
        open_as_admin(laptop, "Backups")
        with laptop.expect_download() as download:
            laptop.get_by_role("button", name="Download a backup").click()
        download.value.save_as(copy)

    shutil.rmtree(data)
    trainer(data, "restore", copy)
    with served(data=data) as server:
        phone.goto(server.url + sitting)
        submit(phone, username="ana.paz", password=PASSWORD)
        assert ana.place == asked_next

        laptop.goto(server.url)
        submit(laptop, username="ines", password=PASSWORD)
        assert_accessible(laptop)
        submit(laptop, code=app.at(int(time.time()) + 30))
        expect(laptop.locator(".me")).to_have_text("Inés Bravo")

        laptop.goto(link_in(trainer(data, "recover-admin", "--url", server.url)))
        submit(laptop, **NEW)
        add_a_supervisor(laptop)
