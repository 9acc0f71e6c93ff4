"""An admin's backups, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.serving import served
from tests.web.visitors import PASSWORD
from trainer.school import accounts, backups, people
from trainer.store.database import sqlite_files

pytestmark = pytest.mark.sqlite_only


def open_backups(page, server):
    page.goto(f"{server.url}/people/backups")
    page.fill("[name=username]", "ines")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    return page


def test_one_button_downloads_a_whole_backup(open_page, school, tmp_path):
    backups.make_if_due(school)
    accounts.erase(school, people.find(school, 5), 2, "beto")
    with served(data=tmp_path) as server:
        page = open_backups(open_page("phone", "es"), server)
        page.wait_for_selector("form[action$='/clear']")
        assert_accessible(page)
        for _ in range(2):
            with page.expect_download() as download:
                page.click("form[action$='/download'] button")
            sqlite_files.check(download.value.path())


def test_a_backup_that_fails_is_not_kept_as_unsaved_work(open_page, school, tmp_path):
    school.db.backups.folder.write_text("in the way")
    with served(data=tmp_path) as server:
        page = open_backups(open_page(), server)
        page.get_by_role("button", name="Download a backup").click()
        expect(page.locator("main")).to_contain_text("cannot be used")
        page.goto(f"{server.url}/people/backups")
        expect(page.locator(".notice.unsent")).to_have_count(0)
