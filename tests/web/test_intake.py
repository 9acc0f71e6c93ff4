"""What holds of every request."""

from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from flask import request

from tests.web.visitors import rows, words


def test_no_nul_reaches_a_view(app):
    with app.test_request_context("/?q=a%00b", method="POST", data={"text": ["c\0d", "e"]}):
        assert (request.args["q"], request.form.getlist("text")) == ("a b", ["c d", "e"])
    with app.test_request_context(method="POST", data={"file": (BytesIO(b"\0"), "a\0b")}):
        assert (request.files["file"].filename, request.files["file"].read()) == ("a b", b"\0")


def test_an_address_with_a_nul_is_not_found(visit):
    assert visit().get("/link/a%00b").status_code == 404


@pytest.mark.parametrize("fields", [{"name": "x" * 70_000}, {"a": [""] * 10_000}])
def test_a_form_that_is_too_large_is_told_its_limit(carmen, fields):
    refusal = carmen.post("/floor/groups", **fields)
    assert refusal.status_code == 413
    assert "64 KB and 10000 fields" in words(refusal)


def test_a_house_too_long_for_its_column_is_refused_before_it_is_written(carmen, school):
    before = rows(school, "SELECT * FROM groups")
    page = BeautifulSoup(carmen.get("/floor/groups/1").text, "html.parser")
    version = page.select_one("[name=version]")["value"]
    refusal = carmen.post("/floor/groups/1", title="Days", house="x" * 50, version=version)
    assert refusal.status_code in (400, 404)
    assert rows(school, "SELECT * FROM groups") == before


@pytest.mark.parametrize(
    ("who", "path", "size"),
    [
        ("carmen", "/floor/audits/upload", 16 << 20),
        ("carmen", "/floor/groups/1/roster", 4 << 20),
        ("raul", "/desk/questions/import", 4 << 20),
        ("raul", "/desk/houses/import", 256 << 10),
        ("raul", "/desk/situations", 256 << 10),
    ],
)
def test_each_upload_is_measured_before_it_is_sent(visit, who, path, size):
    page = BeautifulSoup(visit(who).get(path).text, "html.parser")
    assert page.select_one("input[type=file]")["data-largest"] == str(size)
    assert page.select("script[src$='file-size.js']")
