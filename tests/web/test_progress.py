from bs4 import BeautifulSoup

from trainer.store.scores import Tally


def test_accuracy_and_pace_equal_a_plain_recount(visit, clock):
    ana = visit("ana")
    sitting = ana.start("cut")
    items = ana.items(sitting)
    for item in items:
        clock.advance(seconds=3)
        ana.answer(sitting, item, right=item.number > 2, ms=2500)
    right, total = len(items) - 2, len(items)
    figures = f"{right * 100 // total}% {right} of {total}"
    assert f"The cut {figures} 2.5 s" in ana.read("/progress")
    assert f"The cut {figures} 2.5 s" in visit("carmen").read("/trainees/1")
    assert f"Ana just now ▽ {right * 100 // total} %" in visit("carmen").read("/floor/review")
    assert "No answers under these filters" in ana.read("/progress?house=european")
    assert "No answers yet" in visit("beto").read("/progress")


def test_answers_that_rest_on_an_assumption_count_toward_no_score(visit):
    ana = visit("ana")
    total = len(ana.items(ana.sit("shuffle", "european", right=lambda item: False)))
    page = ana.read("/progress")
    assert "Right answers 0 of 0" in page
    assert f"0 of {total} right, not scored" in page
    assert "Accuracy \u2013" in page
    assert "No answers yet" in visit("carmen").read("/floor/review")


def next_steps(visitor):
    page = BeautifulSoup(visitor.get("/progress").text, "html.parser")
    return {row.b.text: row.form["action"] for row in page.select(".next-steps li")}


def test_progress_opens_with_the_weakest_skills_each_a_tap_from_its_drill(visit):
    ana = visit("ana")
    ana.sit("totals")
    assert list(next_steps(ana)) == ["Today's sitting"]
    ana.sit("signals", right=lambda item: item.number > 2)
    ana.sit("payouts", right=lambda item: item.number > 6)
    steps = next_steps(ana)
    assert list(steps) == ["Payouts", "Hand signals", "Today's sitting", "My mistakes"]
    assert "Payouts" in ana.read(ana.post(steps["Payouts"]).location)
    assert "What to do next" not in visit("carmen").read("/trainees/1")


def test_an_interruption_does_not_wreck_the_pace(visit, clock):
    ana = visit("ana")
    sitting = ana.start("cut")
    clock.advance(hours=2)
    ana.come_back()
    ana.answer(sitting, ana.items(sitting)[0])
    assert "Pace 60.0 s" in ana.read("/progress")
    assert "Pace 60.0 s" in ana.read(f"/sittings/{sitting}/record")


def test_the_latest_sittings_of_one_house_are_not_crowded_out_by_another(visit, clock):
    ana = visit("ana")
    ana.sit("signals", "european")
    for _ in range(15):
        clock.advance(minutes=1)
        ana.sit("signals")
    assert "Hand signals European" in ana.read("/progress?house=european")


def test_the_chart_has_a_point_for_each_day_with_answers(visit, clock):
    visit("ana").sit("signals", right=lambda item: item.number > 5)
    clock.advance(days=2)
    ana = visit("ana")
    ana.sit("signals")
    page = BeautifulSoup(ana.get("/progress").text, "html.parser")
    assert [
        point.text.partition(": ")[2] for point in page.select_one(".chart").select("title")
    ] == [
        "50%",
        "100%",
    ]


def test_one_mistake_is_never_shown_as_full_marks():
    assert Tally(answers=1000, right=999).percent == 99


def test_the_ace_table_shows_the_trainees_own_weak_cells(visit):
    def cells(visitor, state):
        page = BeautifulSoup(visitor.get("/handbook/progressive/ace-table").text, "html.parser")
        found = page.select(f"td .cell.{state}")
        return {(c.find_parent("tr").th.text, c.b.text) for c in found}

    ana = visit("ana")
    first = ana.items(ana.sit("ace-table", right=lambda item: item.number != 1))[0].question
    second, third = ("A" if value == "1" else value for value in first.case.split("-"))
    assert cells(ana, "missed") == {(f"A-{second}", third)}
    assert len(cells(ana, "known")) == 9
    assert cells(visit("beto"), "missed") == set()

    ana.sit("ace-table")
    assert cells(ana, "missed") == set()
    assert cells(ana, "shaky") == {(f"A-{second}", third)}
