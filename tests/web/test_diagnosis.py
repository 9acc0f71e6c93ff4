import csv
from io import BytesIO
from random import Random

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook
from sqlalchemy import update

from tests.believers import PLANTED, Planted
from tests.web.visitors import rows
from trainer.school import people
from trainer.school.demo.practising import Practising
from trainer.school.demo.responses import Learner
from trainer.store.schema import marks

PAGE = "/trainees/1/overview"
SOFT_17, SPLIT_21 = PLANTED[:2]


def ana_holds(school, planted, *skills):
    ana = Practising(school, people.find(school, 1), Learner(0, planted.book(school), 1), Random(1))
    for skill in skills:
        ana.drill(skill)


@pytest.fixture
def split_21(school):
    ana_holds(school, SPLIT_21, *["payouts"] * 4)


def test_the_page_names_the_belief_its_clause_and_the_answers_behind_it(visit, school, split_21):
    carmen = visit("carmen")
    text = carmen.read(PAGE)
    assert "Pays 21 after a split as a blackjack (4 of 4 times)" in text
    assert "A split ace that gets a ten or a picture is a plain 21" in text
    links = BeautifulSoup(carmen.get(PAGE).text, "html.parser").select(".answer-strip a")
    wrong = (
        "SELECT sitting_id, number FROM answers a JOIN marks ON answer_id = a.id AND NOT correct"
    )
    replays = [f"/sittings/{sitting}/record/{number}" for sitting, number in rows(school, wrong)]
    assert [link["href"] for link in links] == replays
    assert carmen.get(replays[0]).status_code == 200
    spanish = carmen.read(PAGE, headers={"Accept-Language": "es"})
    assert "Paga como blackjack el 21 de una mano abierta (4 de 4 veces)" in spanish


def test_one_click_assigns_the_drill(visit, split_21):
    carmen = visit("carmen")
    form = BeautifulSoup(carmen.get(PAGE).text, "html.parser").select_one(".belief form")
    fields = {each["name"]: each["value"] for each in form.select("input")}
    assert (fields["skill"], fields["house"]) == ("payouts", "progressive")
    assert carmen.client.post(form["action"], data=fields).location == PAGE
    assert "Payouts" in carmen.read("/trainees/1/assignments")


def test_the_brief_is_one_line_or_nothing(visit, school, split_21):
    carmen = visit("carmen")
    assert carmen.get("/trainees/2/overview/brief").text == ""
    line = f'<a href="{PAGE}">Pays 21 after a split as a blackjack (4 of 4 times)</a>'
    assert carmen.get(f"{PAGE}/brief").text == line
    ana_holds(school, SOFT_17, *["bank"] * 3)
    assert carmen.get(f"{PAGE}/brief").text.endswith("</a> · further habits: 1")


def test_a_trainee_sees_their_own_but_nothing_from_an_exam(visit, school, split_21):
    ana, belief = visit("ana"), "An ace and a ten after a split are paid as a blackjack."
    assert belief in ana.read("/progress/why")
    assert belief not in visit("beto").read("/progress/why")
    with school.db.writing() as db:
        db.execute(update(marks).values(mode="exam"))
    assert "No recent answers" in ana.read("/progress/why")
    supervisors = visit("carmen").read(PAGE)
    assert "came up in an exam" in supervisors
    assert "came up in practice" not in supervisors


def test_another_house_is_named_to_both(visit, school):
    planted = Planted("progressive", "another-house", "american")
    ana_holds(school, planted, "shuffle", "cut", *["requests", "bank", "ace-table"] * 2)
    assert "Follows the rules of another house: American" in visit("carmen").read(PAGE)
    assert "You follow the rules of another house: American" in visit("ana").read("/progress/why")


def test_an_empty_page_says_what_to_do(visit):
    carmen = visit("carmen")
    assert "Give them something to practise" in carmen.read(PAGE)
    visit("ana").sit("totals")
    assert "They have made no mistakes lately." in carmen.read(PAGE)


def test_the_table_is_exported(visit, split_21):
    carmen, habit = visit("carmen"), "Pays 21 after a split as a blackjack"
    assert f"{PAGE}?format=xlsx" in carmen.get(PAGE).text
    [row] = csv.DictReader(carmen.get(f"{PAGE}?format=csv").data.decode("utf-8-sig").splitlines())
    assert (row["Habit"], row["Times followed"], row["Times it came up"]) == (habit, "4", "4")
    with carmen.get(f"{PAGE}?format=xlsx") as response:
        _, cells = load_workbook(BytesIO(response.data)).active.values
    assert (cells[0], *cells[4:7]) == (habit, 4, 4, 0)


def test_a_trainees_progress_page_leads_to_their_diagnosis(visit):
    assert 'href="/progress/why"' in visit("ana").get("/progress").text
    assert "/progress/why" not in visit("carmen").get("/trainees/1").text
