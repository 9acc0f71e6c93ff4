"""The first set-up, the casino's choices, and rulebooks coming and going as files."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from click.testing import CliRunner

from tests.web.house_forms import OURS, Form, copy, errors, save, soup
from tests.web.visitors import rows, words
from trainer.cli import main
from trainer.files.rulebook_export import exported
from trainer.files.rulebooks import shipped
from trainer.school import School, people, practice
from trainer.school.rules import casino, drafting
from trainer.store import groups

SET_UP, HOUSES = "/desk/houses/set-up", "/desk/houses"


def on_offer(visitor):
    buttons = soup(visitor.get("/drills")).select("[name=house]")
    return {each["value"]: each["aria-pressed"] == "true" for each in buttons}


def upload(visitor, content):
    return visitor.post(f"{HOUSES}/import", file=(BytesIO(content), "ours.toml"))


def test_the_desk_leads_to_the_set_up_until_it_is_skipped(raul):
    assert raul.get("/desk").location == SET_UP
    Form(raul, SET_UP).send()
    assert raul.get("/desk").location == HOUSES


def test_the_set_up_publishes_the_default_house(raul, visit, school):
    ana, beto = visit("ana"), visit("beto")
    beto.post("/house", house="european")
    form = Form(raul, f"{SET_UP}/american")
    typed = {"limit_min": "100", "limit_max": "20.000", "zone": "America/Montevideo"}
    typed["chips"] = "100, 25;5.000"
    assert list(errors(form.send(**typed))) == ["name"]
    done = form.send(name="Río Azul", blackjack_pays="6:5", confirm=["decks"])
    assert done.location == form.send().location is not None
    book = school.book("rio-azul")
    assert (book.limits.min, book.limits.max, book.limits.chip) == (100, 20000, 25)
    assert book.chips == (25, 100, 5000)
    assert [name for name in book.basis if not book.assumes(name)] == ["decks", "blackjack_pays"]
    assert school.local_now().utcoffset() == timedelta(hours=-3)
    assert on_offer(ana)["rio-azul"]
    assert on_offer(beto)["european"]
    assert raul.get("/desk").location == HOUSES


def test_a_hidden_house_leaves_the_trainees_choosers_only(raul, visit):
    ana = visit("ana")
    ana.post("/house", house="american")
    Form(raul, HOUSES).send(default="european", shown_american=[], shown_progressive=[])
    assert on_offer(ana) == {"european": True, "double-eleven": False}
    assert "american" in on_offer(raul)
    assert "American" not in ana.read("/handbook")


@pytest.mark.parametrize(
    ("typed", "says"),
    [({"shown_progressive": []}, "able to see the default"), ({"zone": "Mars"}, "from the list")],
)
def test_choices_that_would_not_work_are_refused(raul, school, typed, says):
    before = school.casino
    assert says in words(Form(raul, HOUSES).send(**typed))
    assert school.casino == before


def test_the_casinos_choices_are_not_overwritten(raul, school):
    slow = Form(raul, HOUSES)
    Form(raul, HOUSES).send(zone="Europe/Madrid")
    refused = slow.send(shown_american=[])
    assert school.casino.hidden == ()
    Form(raul, HOUSES, refused).send()
    assert (school.casino.zone, school.casino.hidden) == ("Europe/Madrid", ("american",))


def test_another_process_follows_even_while_it_writes_but_not_within_a_request(
    raul, school_url, tmp_path
):
    other = School(tmp_path, url=school_url)
    assert "ours" not in other.books
    copy(raul)
    save(raul)
    other.hold_houses()
    book = other.book("ours")
    save(raul, "/rules/shoe", decks="8")
    save(raul)
    assert other.version(other.version_ids["ours"]) == book
    other.hold_houses(False)
    with other.db.writing():
        assert other.book("ours").settings.decks == 8
    other.db.close()


def test_an_exported_file_serves_the_referee(raul, school, tmp_path):
    copy(raul, "european")
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul, "/rules/deal", burn_cards="0")
    save(raul)
    file = raul.get(f"{HOUSES}/versions/{school.version_ids['ours']}.toml")
    (tmp_path / "ours.toml").write_bytes(file.data)
    (tmp_path / "round.toml").write_text(
        'rules = "ours.toml"\nshoe = "Ah 9c Kd"\n[[rounds]]\nboxes = [{ seat = 1, bet = 100 }]'
    )
    printed = CliRunner().invoke(main, ["referee", str(tmp_path / "round.toml"), "--json"]).output
    assert json.loads(printed)["rounds"][0]["boxes"][0]["net"] == "120.00"


def test_a_file_from_elsewhere_comes_out_as_it_went_in(raul, school):
    content = exported(shipped("european")).replace(b"version = 1", b"version = 7")
    content = content.replace(b'"european"', b'"ours"').replace(b"Europe", b"Our")
    assert upload(raul, content).location == OURS
    save(raul)
    assert raul.get(f"{HOUSES}/versions/{school.version_ids['ours']}.toml").data == content


def test_importing_replaces_a_house_only_when_asked_and_only_its_draft(raul, school):
    copy(raul)
    save(raul)
    asked = upload(raul, exported(school.book("ours")).replace(b"\ndecks = 6", b"\ndecks = 4"))
    assert "holds 4 decks" in words(asked)
    assert drafting.find(school, "ours").house.draft is None
    assert Form(raul, f"{HOUSES}/import", asked).send(way="replace").location == OURS
    assert drafting.find(school, "ours").book.settings.decks == 4
    assert school.book("ours").settings.decks == 6


def test_a_shipped_houses_file_comes_in_under_a_new_name(raul):
    asked = upload(raul, exported(shipped("european")))
    assert Form(raul, f"{HOUSES}/import", asked).send(name="Ours").location == OURS


@pytest.mark.parametrize(
    ("content", "says"),
    [(b"\xff\xfe", "not UTF-8"), (b"", "`id` is missing"), (b"#" * 300_000, "over 256 KB")],
    ids=["encoding", "empty", "large"],
)
def test_a_bad_file_is_explained(raul, content, says):
    assert says in words(upload(raul, content))


def test_trainees_and_groups_move_to_the_house_that_is_set_up(raul, visit, school):
    ana = visit("ana")
    practice.start(school, people.everyone(school)[0], "progressive", "totals")
    with school.db.writing() as db:
        for house in ("european", "american"):
            groups.add(db, house, house)
    Form(raul, f"{SET_UP}/european").send(name="Ours")
    assert {school.book_of(each).id for each in people.everyone(school)} == {"ours"}
    assert on_offer(ana)["ours"]
    moved = rows(school, "SELECT house, version FROM groups WHERE name IN ('european', 'american')")
    assert sorted(moved) == [("american", 1), ("ours", 2)]


def test_who_practised_under_the_default_follows_it_and_who_chose_another_stays(school):
    one, other = people.everyone(school)[:2]
    practice.start(school, one, school.default_house, "totals")
    people.choose_house(school, other, "european")
    casino.choose(school, "american", None, (), school.casino.revision)
    now = [school.book_of(people.find(school, each.id)).id for each in (one, other)]
    assert now == ["american", "european"]


def test_an_assumption_that_no_round_shows_says_so(raul):
    Form(raul, f"{SET_UP}/american").send(name="Ours")
    assert "no round shows" in raul.read(f"{OURS}/checklist/bank_blackjack_takes_splits")
    assert "Void the round" in raul.read(f"{OURS}/checklist/remedy_hole_card_shown")
