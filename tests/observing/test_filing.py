from tests.audits.logs import exported, texts, totals, upload
from tests.observing.observer import LOBBY, start
from tests.web.visitors import rows


def overpay(observer):
    observer.bets(1)
    observer.up_to_the_payment()
    observer.row("pay", 1, amount="75")


def upload_its_log(observer):
    content = observer.visitor.get(f"{observer.url}/log").data
    return upload(observer.visitor, content, house="progressive")


def test_a_filed_recording_does_not_count_again_as_an_upload(observer, carmen):
    overpay(observer)
    assert observer.end().location == upload_its_log(observer).location
    assert totals(carmen, "/trainees/1/findings")["Rounds"] == "1"


def test_an_uploaded_recording_does_not_count_again_when_filed(observer, carmen):
    overpay(observer)
    assert upload_its_log(observer).location == observer.end().location
    assert totals(carmen, "/trainees/1/findings")["Rounds"] == "1"


def test_what_follows_a_change_of_dealer_is_not_the_first_ones(observer, carmen):
    overpay(observer)
    observer.row("change-dealer")
    overpay(observer)
    assert observer.end().location == upload_its_log(observer).location
    assert totals(carmen, "/trainees/1/findings")["Overpaid"] == "25"
    dealers = exported(carmen, "/floor/audits/1?format=csv&report=dealers")
    assert {row["Dealer"]: row["Rounds"] for row in dealers} == {
        "Ana": "1",
        "Dealer who took over at line 14": "1",
    }


def test_a_change_before_the_first_card_brings_on_the_chosen_dealer(observer, carmen):
    observer.row("change-dealer")
    overpay(observer)
    observer.end()
    assert texts(carmen, "/floor/audits/1", "h1") == ["Ana"]


def test_an_audit_is_dated_when_its_recording_began(visit, school, clock):
    full, quick = (start(visit("carmen"), mode=mode) for mode in ("full", "quick"))
    overpay(full)
    quick.tap("round")
    began = str(school.local_now().date())
    clock.advance(days=2)
    for each in full, quick:
        each.visitor = visit("carmen")
        each.end()
    assert rows(school, "SELECT CAST(day AS TEXT) FROM audits") == [(began,), (began,)]


def test_a_removed_report_is_no_longer_linked(observer, carmen):
    overpay(observer)
    link = f"a[href='{observer.end().location}']"
    assert [len(texts(carmen, page, link)) for page in (LOBBY, observer.url)] == [1, 1]
    carmen.post("/floor/audits/1/remove")
    assert [len(texts(carmen, page, link)) for page in (LOBBY, observer.url)] == [0, 0]


def test_missing_rows_are_not_shown_as_the_dealers_mistake(observer):
    observer.bets(1, 2)
    observer.row("pay", 1, amount="50")
    assert "rows missing: 1" in observer.text("found")
    assert observer.part("news").button["class"] == ["advice"]
