import shutil

from playwright.sync_api import expect

from tests.serving import served
from tests.web.visitors import PASSWORD


def test_a_file_past_its_limit_is_not_sent_and_the_form_keeps_its_text(
    open_page, cast_folder, tmp_path
):
    shutil.copy(cast_folder / "trainer.db", tmp_path)
    with served(data=tmp_path) as server:
        page = open_page(locale="es", base_url=server.url)
        page.goto("/desk/questions/import")
        page.fill("[name=username]", "raul")
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.fill("[name=tags]", "pagos")
        page.wait_for_load_state()
        for size, message in ((4 << 20, ""), ((4 << 20) + 1, "El archivo pasa de 4 MB. Divídelo.")):
            file = {"name": "big.txt", "mimeType": "text/plain", "buffer": b"x" * size}
            page.set_input_files("#file", file)
            expect(page.locator("#file")).to_have_js_property("validationMessage", message)
        assert not page.evaluate("document.getElementById('file').form.checkValidity()")
        expect(page.locator("[name=tags]")).to_have_value("pagos")
