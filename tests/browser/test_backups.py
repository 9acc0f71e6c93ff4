"""An admin's backups, in a browser."""

import pytest

from tests.browser.checks import assert_accessible
from tests.serving import served
from tests.web.visitors import PASSWORD
from trainer.school import accounts, backups, people
from trainer.store.database import sqlite_files

pytestmark = pytest.mark.sqlite_only


def test_one_button_downloads_a_whole_backup(open_page, school, tmp_path):
    backups.make_if_due(school)
    accounts.erase(school, people.find(school, 5), 2, "beto")
    with served(data=tmp_path) as server:
        page = open_page("phone", "es")
        page.goto(f"{server.url}/people/backups")
        page.fill("[name=username]", "ines")
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.wait_for_selector("form[action$='/clear']")
        assert_accessible(page)
        for _ in range(2):
            with page.expect_download() as download:
                page.click("form[action$='/download'] button")
            sqlite_files.check(download.value.path())
