"""Changing a house's rules in the browser."""

from decimal import Decimal

import pytest

from tests.exams.desk import publish
from tests.web.house_forms import OURS, Form, copy, errors, save, soup
from tests.web.visitors import rows, words
from trainer.files.clause_wording import clause_of
from trainer.files.rulebooks import shipped
from trainer.game.settings import NAMES, can_be_set, listed_values
from trainer.school.rules import drafting
from trainer.words.settings import SETTING_NAMES


@pytest.fixture
def raul(visit):
    raul = visit("raul")
    assert copy(raul).location == OURS
    return raul


def draft(visitor):
    return drafting.find(visitor.school, "ours").book


def test_a_copy_is_a_draft_until_it_is_published(raul, visit, school):
    ana = visit("ana")
    assert ana.get("/handbook/ours").status_code == 404
    save(raul)
    assert school.book("ours").settings == shipped("progressive").settings
    assert "Ours, version 1" in ana.read("/handbook/ours")
    assert rows(school, "SELECT actor_id FROM history WHERE kind = 'rules'") == [(4,)]


def test_a_shipped_house_is_never_edited(raul):
    assert raul.post("/desk/houses/own/european/rules/shoe", decks=8).status_code == 404
    assert "Another house has that name" in words(copy(raul, name="europeo"))


@pytest.mark.parametrize("language", ["en", "es"])
def test_saving_each_page_untouched_changes_nothing(raul, school, language):
    save(raul)
    raul.post("/language", language=language)
    for link in soup(raul.get(OURS)).select(".house-parts a"):
        if link["href"].endswith(("table", "pace")) or "/rules/" in link["href"]:
            save(raul, link["href"].removeprefix(OURS))
    save(raul, "/wording/deal.burn")
    assert drafting.find(school, "ours").house.draft is None


def test_every_listed_value_of_every_setting_can_be_chosen(visit):
    assert tuple(SETTING_NAMES) == NAMES
    raul, offered = visit("raul"), {}
    for house in ("progressive", "european", "double-eleven"):
        address = copy(raul, house, f"Our {house}").location
        for chapter in {clause_of(name).partition(".")[0] for name in NAMES}:
            for row in soup(raul.get(f"{address}/rules/{chapter}")).select(".setting"):
                labels = [each.text for each in row.select("option, label:has([type=radio])")]
                assert len(set(labels)) == len(labels)
                offered[row["id"].removeprefix("setting-")] = len(labels) or 1
    amounts = {name: 1 for name in NAMES if isinstance(listed_values(name)[0], Decimal)}
    listed = {name: len(listed_values(name)) for name in NAMES}
    assert offered == listed | amounts | {"double_on": 3}


def test_what_is_changed_or_confirmed_is_the_houses_own_and_loses_its_letter(raul):
    save(raul, "/rules/play", surrender="late", most_hands="no-limit", confirm=["card_on_21"])
    book = draft(raul)
    assert (book.settings.surrender, book.settings.most_hands) == ("late", "no-limit")
    assert {book.basis[name] for name in ("surrender", "most_hands", "card_on_21")} == {"confirmed"}
    assert (book.basis["split_by"], book.basis["split_order"]) == ("stated", "assumed")
    assert (book.letter.card_on_21, book.letter.bank_always_draws) == (False, True)
    assert book.letter.surrender == "late"


def test_details_are_hidden_while_they_do_not_apply_and_come_back_assumed(raul):
    save(raul, "/rules/sevens", jackpot="false", two_sevens_prize="nonsense")
    assert len(Form(raul, f"{OURS}/rules/sevens").page.select(".setting")) == 1
    save(raul, "/rules/sevens", jackpot="true")
    assert draft(raul).settings.two_sevens_prize == 1000
    assert draft(raul).basis["two_sevens_prize"] == "assumed"


def test_a_preview_shows_the_details_and_saves_nothing(raul):
    before = draft(raul)
    response = Form(raul, f"{OURS}/rules/play").send(double_on="totals", totals=[11], preview=1)
    assert soup(response).select("#setting-double_ace_as_one")
    assert draft(raul) == before


def test_totals_prizes_remedies_and_pace(raul):
    save(raul, "/rules/play", double_on="totals", totals=[11, 8])
    save(raul, "/rules/sevens", two_sevens_prize="2.500", three_sevens_percent="12,5")
    save(raul, "/rules/irregular", remedy_seen_card="burn")
    save(raul, "/pace", pace_cut="9", pace_payouts="")
    rules = draft(raul).settings
    assert (rules.double_on, rules.remedy_seen_card) == ((8, 11), "burn")
    assert (rules.two_sevens_prize, rules.three_sevens_percent) == (2500, Decimal("12.5"))
    assert (draft(raul).pace_target("cut"), draft(raul).pace_target("payouts")) == (9, 4)


@pytest.mark.parametrize(
    ("part", "typed", "where", "says"),
    [
        ("rules/deal", {"hole_card": "false", "peek": "ace"}, "peek", "no hole card"),
        ("rules/shoe", {"decks": "1"}, "cut_decks", "too few decks"),
        ("rules/play", {"insurance": "none", "even_money": "true"}, "even_money", "insurance"),
        ("rules/play", {"double_on": "totals"}, "double_on", "at least one total"),
        ("rules/shoe", {"decks": "9"}, "decks", "Choose one"),
        ("rules/sevens", {"three_sevens_percent": "101"}, "three_sevens_percent", "whole pool"),
        ("table", {"limit_min": "2000"}, "limit-min", "above the maximum"),
        ("table", {"limit_max": "1.00.0"}, "limit-max", "Type an amount"),
        ("table", {"limit_min": "5,25"}, "limit-min", "cannot make 5.25"),
        ("table", {"chips": "1 2.50 5"}, "chips", "such as 0.50"),
        ("table", {"chips": "2,5," * 5000}, "chips", "200 characters at most"),
        ("table", {"chips": "1, 2,50, 100"}, "chips", "A chip of 2.50 cannot be changed"),
        ("table", {"chips": ""}, "chips", "1 to 12"),
        ("table", {"chips": "25,100"}, "chips", "Type “25100” or “25 100”."),
        ("table", {"chips": "1, 5, 25,100"}, "chips", "Type “25100” or “25 100”."),
        ("table", {"chips": "0.50 1,5 25"}, "chips", "Type “1.50” or “1 5”."),
        ("table", {"chips": "1,2,50,100"}, "chips", "Type “1 2.50 100” or “1 2 50 100”."),
        ("table", {"chips": "1,2,5,25"}, "chips", "Type “1 2.50 25” or “1 2 5 25”."),
        ("table", {"chips": "1,2,500"}, "chips", "Type “1 2500” or “1 2 500”."),
        ("table", {"chips": "1 100 2 500"}, "chips", "Type “2500” or “2; 500”."),
        ("table", {"chips": "5,25,1,500"}, "chips", "“5,25,1,500” is not a chip"),
        ("table", {"chips": "1 5 1 000"}, "chips", "“000” is not a chip"),
        ("table", {"name_en": "", "name_es": ""}, "name-en", "needs a name"),
        ("table", {"name_es": "x" * 61}, "name-es", "60 characters"),
        ("pace", {"pace_other": "0"}, "pace-other", "1 to 60"),
        ("wording/deal.burn", {"text_es": "{quema}"}, "text-es", "not the name of a setting"),
    ],
)
def test_what_cannot_be_is_explained_beside_its_field(raul, part, typed, where, says):
    before = draft(raul)
    assert says in errors(Form(raul, f"{OURS}/{part}").send(**typed))[where]
    assert draft(raul) == before


@pytest.mark.parametrize(
    ("typed", "rack"),
    [
        ("1,5,25,100", "1 5 25 100"),
        ("100,25,5,1,", "1 5 25 100"),
        ("1 , 5,25,100", "1 5 25 100"),
        ("0.50,1,2.50,5", "0.5 1 2.5 5"),
        ("0,50 2,50 25 5,000", "0.5 2.5 25 5000"),
        ("1 5 25100", "1 5 25100"),
        ("1,5,10,25,50,100,500", "1 5 10 25 50 100 500"),
        ("0,50, 1, 2,50, 100", "0.5 1 2.5 100"),
        ("0,5;1;2,5;100", "0.5 1 2.5 100"),
        ("0,50,1,2,50,5,25", "0.5 1 2.5 5 25"),
        ("5,25,100,1,000", "5 25 100 1000"),
        ("1 2 500", "1 2 500"),
        ("1 100 2; 500", "1 2 100 500"),
    ],
)
def test_commas_that_can_be_read_in_only_one_way_give_the_rack(raul, typed, rack):
    assert Form(raul, f"{OURS}/table").send(chips=typed).status_code == 303
    assert draft(raul).chips == tuple(map(Decimal, rack.split()))


def test_a_contradiction_with_another_page_is_put_right_on_the_spot(raul):
    path = f"{OURS}/rules/shoe"
    again = Form(raul, path, Form(raul, path).send(decks="1", wash="false"))
    assert again.send(cut_decks="0", marker_decks="0").status_code == 303
    rules = draft(raul).settings
    assert (rules.decks, rules.wash, rules.cut_decks) == (1, False, 0)


def test_two_people_do_not_overwrite_each_other_and_lose_nothing(raul):
    path = f"{OURS}/rules/shoe"
    slow, publishing = Form(raul, path), Form(raul, OURS)
    save(raul, "/rules/shoe", decks="8")
    refused = slow.send(wash="false")
    assert "Somebody saved a change" in words(refused)
    assert draft(raul).settings.wash
    assert publishing.send().status_code == publishing.send(f"{OURS}/discard").status_code == 400
    Form(raul, path, refused).send()
    assert (draft(raul).settings.decks, draft(raul).settings.wash) == (8, False)


def test_double_clicks_make_one_house_one_change_and_one_version(raul, school):
    assert copy(raul).location == OURS
    for path, typed in ((f"{OURS}/rules/shoe", {"decks": "8"}), (OURS, {})):
        form = Form(raul, path)
        assert form.send(**typed).location == form.send(**typed).location is not None
    assert [each.number for each in school.versions() if each.house.startswith("ours")] == [1]


def test_reworded_clauses_are_flagged_until_looked_at(raul, school):
    save(raul, "/wording/deal.burn", text_en="<b>Burn</b> {burn_cards}.", text_es="Quema una.")
    save(raul, "/rules/deal", peek="ace", confirm=["burn_when"])
    assert "Check that it still holds" not in raul.read(OURS)
    save(raul, "/rules/deal", burn_cards="3")
    save(raul, "/rules/shoe", decks="8")
    assert "Check that it still holds: The burn" in raul.read(OURS)
    assert "flagged wording" in words(Form(raul, OURS).send())
    save(raul, "/wording/deal.burn")
    save(raul)
    assert "<b>Burn</b> 3." in raul.read("/handbook/ours")
    save(raul, "/wording/deal.burn", stock=1)
    assert "burns 3 cards" in draft(raul).clauses["deal.burn"].whole.en


def test_a_new_version_reaches_the_handbook_and_records_keep_theirs(raul, visit, school):
    save(raul)
    ana, first = visit("ana"), school.version_ids["ours"]
    record = f"/sittings/{ana.sit('payouts', 'ours')}/record/1"
    before, pictures = ana.read(record), soup(ana.get("/handbook/ours")).find(id="play.double")
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul, "/rules/play", double_on="none")
    links = soup(raul.get(save(raul).location)).select("main a")
    changes = f"/desk/houses/changes?old={first}&new={school.version_ids['ours']}"
    assert {changes, "/desk/exams/keys"} <= {link["href"] for link in links}
    assert ana.read(record) == before
    assert school.version(first).settings.blackjack_pays == "3:2"
    assert "Accept" in pictures.text
    assert "Accept" not in soup(ana.get("/handbook/ours")).find(id="play.double").text


def test_a_comparison_has_settings_limits_chips_and_wording(raul, school):
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul, "/table", limit_max="5.000", chips="0.50 1 5 1,000 5000")
    save(raul, "/wording/bets.chips", text_en="Ours are round.")
    save(raul)
    path = f"/desk/houses/compare?old=1&new={school.version_ids['ours']}"
    found = {row.th.text: row.text for row in soup(raul.get(path)).select("tbody tr")}
    assert "It pays 6:5" in found.pop("What a blackjack pays")
    assert "5,000" in found.pop("Maximum bet")
    assert "1,000 · 5,000" in found.pop("Chips in the rack")
    assert "Ours are round." in found.pop("Wording: Chips")
    assert set(found) == {"Name of the house", "Its description"}
    assert "no difference" in raul.read("/desk/houses/compare?old=2&new=2")
    assert raul.get("/desk/houses/compare?old=99").status_code == 404


def test_discarding_keeps_what_is_published(raul, school):
    Form(raul, OURS).send(f"{OURS}/discard")
    assert raul.get(OURS).status_code == 404
    copy(raul)
    save(raul)
    save(raul, "/rules/shoe", decks="8")
    Form(raul, OURS).send(f"{OURS}/discard")
    assert draft(raul) == school.book("ours")


def test_the_checklist_goes_from_one_assumption_to_the_next(raul):
    assert save(raul, "/checklist/decks").location == f"{OURS}/checklist/peek"
    save(raul, "/checklist/peek", peek="ace")
    assert (draft(raul).settings.decks, draft(raul).settings.peek) == (6, "ace")
    first = soup(raul.get(f"{OURS}/checklist")).select_one("ol a")
    assert first.text == "Hands that may double"


def test_many_assumptions_are_confirmed_at_once_but_not_after_an_unseen_change(raul):
    slow = Form(raul, f"{OURS}/checklist")
    assert save(raul, "/checklist", confirm=["decks", "peek"]).location == OURS
    assert [name for name in NAMES if draft(raul).basis[name] == "confirmed"] == ["decks", "peek"]
    assert "Somebody saved a change" in words(slow.send(confirm=["double_on"]))
    assert draft(raul).assumes("double_on")


def test_the_overview_leads_to_every_rule(raul):
    links = [a["href"].split("#") for a in soup(raul.get(OURS)).select("[href*='#setting-']")]
    pages = {path: soup(raul.get(path)) for path in {path for path, _ in links}}
    rows = [row["id"] for page in pages.values() for row in page.select(".setting")]
    assert sorted(rows) == sorted(row for path, row in links if pages[path].find(id=row))
    assert len(rows) == sum(can_be_set(name, draft(raul).settings) for name in NAMES)


def test_the_pit_boss_is_told_of_the_exams_that_a_change_puts_on_hold(raul):
    save(raul)
    for house in ("ours", "european"):
        publish(raul, ["drill:totals"], house)
    save(raul, "/checklist/decks")
    assert "on hold" not in raul.read(OURS)
    assert "What changed?" not in raul.read(save(raul).location)
    save(raul, "/rules/pay", blackjack_pays="6:5")
    assert "1 exam will be on hold" in raul.read(OURS)
    assert "1 exam is on hold" in raul.read(save(raul).location)


def test_an_assumption_comes_with_a_round_that_shows_what_it_changes(raul):
    example = soup(raul.get(f"{OURS}/checklist/double_after_split")).select_one(".example")
    assert [each.text.split()[0].strip(".") for each in example.select("dd")] == [
        "Accept",
        "Refuse",
    ]
    assert "no mark depends" in raul.read(f"{OURS}/checklist/late_bets")


def test_the_handbook_has_the_clauses_that_no_drill_teaches(raul):
    save(raul, "/rules/play", insurance="none")
    save(raul)
    assert "There is no insurance." in raul.read("/handbook/ours")


def test_a_draft_that_only_confirms_shows_no_empty_table(raul):
    save(raul)
    save(raul, "/checklist/decks")
    assert not soup(raul.get(OURS)).select("table.differences")
    assert "1 rule is newly confirmed" in raul.read(OURS)


def test_the_handbook_says_which_half_of_a_surrender_is_rounded(raul):
    assert "The half that they keep is rounded" in raul.read("/handbook/american")
