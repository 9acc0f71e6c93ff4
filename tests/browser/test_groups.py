from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.serving import served

ROSTER = "Curso de enero;;\nNombre;Apellidos;Idioma\nIrene;Núñez Soto;es\nTom;Baker;\n"
PASSWORD = "siete y medio, o veintiuno"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    page.wait_for_load_state()
    assert_accessible(page)


def choose_roster(page):
    file = {"name": "enero.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-8-sig")}
    with page.expect_navigation():
        page.get_by_label("Choose an XLSX or CSV file").set_input_files(file)


def test_from_a_roster_through_a_slip_to_an_erasure(open_page):
    page, phone = open_page("phone"), open_page("phone", "es")
    with served("--demo") as server:
        Trainee(page, server.url, demo_folder(server)).enter("supervisor")
        page.goto(f"{server.url}/floor/groups")
        assert_accessible(page)
        page.get_by_label("Name of the group").fill("January")
        press(page, "Make the group")
        choose_roster(page)
        assert_accessible(page)
        press(page, "Import 2 people")
        press(page, "Slips for those with no password (2)")
        code = page.locator(".slip", has_text="Irene").locator("code").inner_text()

        phone.goto(server.url)
        phone.get_by_label("Código del cupón").fill(code.lower())
        press(phone, "Usar el código")
        for field in ("password", "again"):
            phone.fill(f"#{field}", PASSWORD)
        phone.keyboard.press("Enter")
        expect(phone).to_have_url(f"{server.url}/today")

        press(page, "Go back", "link")
        press(page, "Irene Núñez Soto", "link")
        press(page, "Account", "link")
        with page.expect_download() as saved:
            page.get_by_role("button", name="Export their data").click()
        assert saved.value.suggested_filename.endswith("irene.nunez.zip")
        press(page, "Erase this person…", "link")
        page.get_by_label("To confirm").fill("irene.nunez")
        press(page, "Erase for good")
        expect(page.locator("main")).to_contain_text("identity was erased")
        phone.reload()
        expect(phone.get_by_label("Código del cupón")).to_be_visible()
