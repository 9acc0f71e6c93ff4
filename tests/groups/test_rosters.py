from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from tests.groups.rolls import confirm, import_roster, members, newcomers, preview
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.files.roster import read_roster

CLASS = "Full name,Staff number,Language\nMaría José Peña Díaz,007,es\nTom O'Neil,,English\n"
NIGHTS = "/floor/groups/2"


def workbook(*lines, book=None):
    book, saved = book or Workbook(), BytesIO()
    for line in lines:
        book.active.append(line)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "Name,Employee ID,Language\nAna Peña Díaz,41,Spanish",
        "\ufeffCurso de enero;;\r\n;;\r\nNOMBRE;APELLIDOS;Nº de empleado;Idioma\r\n"
        "Ana ;Peña\u00a0Díaz;41;Español\r\n;;;\r\nTotal: 1;;;\r\n",
        "Apellido paterno\tApellido materno\tNombres\tLegajo\tIdioma\nPeña\tDíaz\tAna\t41\tes-UY",
        'sep=;\nApellidos y nombre;Legajo;Idioma;Turno\n"Pen\u0303a Díaz, Ana";41;ES;Noche\n;;;x',
        workbook(["Class"], [], ["Last name", "First name", "Staff no.", "Language"],
                 ["Peña Díaz", "Ana", 41.0, "castellano"]),
    ],
    ids=["plain", "spanish excel", "two surnames", "surname first", "workbook"],
)  # fmt: skip
def test_a_roster_is_read_however_it_was_saved(content):
    content = content.encode() if isinstance(content, str) else content
    [entry] = read_roster(Path("class"), content).entries
    assert (entry.name, entry.staff_number, entry.language) == ("Ana Peña Díaz", "41", "es")
    assert entry.fault is None


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_template_is_read_back_once_filled_in(visit, school, language):
    carmen = visit("carmen")
    carmen.post("/language", language=language)
    book = load_workbook(BytesIO(carmen.get("/floor/groups/template.xlsx").data))
    import_roster(carmen, workbook(["Noe Paz", "Noe", "012", "en"], book=book))
    import_roster(carmen, carmen.get("/floor/groups/template.csv").data + b"Bo Li\r\n")
    assert newcomers(school, "username, staff_number") == [("noe", "012"), ("bo.li", None)]


def test_a_preview_stores_nothing_and_importing_twice_makes_no_duplicates(visit, school):
    carmen = visit("carmen")
    assert "María José Peña Díaz maria.pena · 007 · Español new" in words(preview(carmen, CLASS))
    assert newcomers(school) == []
    assert "New accounts: 2." in import_roster(carmen, CLASS)
    assert "Here already: 2." in import_roster(carmen, CLASS.replace("007", "7"))
    assert newcomers(school, "username, language") == [("maria.pena", "es"), ("tom.oneil", "en")]
    assert members(school, 1) == [1, 2, 7, 8]


def test_usernames_are_made_around_those_that_are_taken(visit, school):
    roster = "Name,Username,Legajo\nAna,,1\nLuz de la Paz,,2\nLuz Paz,luz.paz,\nJ,,-\nK,,-"
    carmen = visit("carmen")
    import_roster(carmen, roster, line_2="new")
    assert [name for _, name in newcomers(school)] == ["ana2", "luz.paz2", "luz.paz", "j2", "k2"]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (",,9,", "name is missing"),
        ("#N/A,,,", "name is missing"),
        ("x" * 81 + ",,,", "80 characters"),
        ("Bo Li,bo li,,", "no spaces"),
        ("Bo Li,,,French", "Spanish, English"),
        ("Bo Li,,1.23E+11,", "Excel has changed"),
        ("Bo Li,,05,", "Line 2 has the same staff number"),
        ("NOE PAZ,,,", "Line 2 has the same name"),
        ("Raul,raul,,", "not one of your trainees"),
    ],
)
def test_one_bad_row_stops_the_whole_import(visit, school, row, complaint):
    carmen = visit("carmen")
    roster = f"Name,Username,Staff number,Language\nNoe Paz,,5,\n{row}"
    shown = soup(preview(carmen, roster))
    assert complaint in shown.select(".prospects li")[1].text
    assert not shown.select("[name=digest]")
    forced = {"file": (BytesIO(roster.encode()), "class.csv"), "digest": "any"}
    assert carmen.post("/floor/groups/1/roster", **forced).status_code == 400
    assert newcomers(school) == []


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("Apellidos\nPaz", "Nombre"),
        ("Name\n", "nobody under the headings"),
        ("Name\n" + "Bo\n" * 501, "over 500 rows"),
        ("Nombre\nPeña".encode("cp1252"), "CSV UTF-8"),
    ],
    ids=["no first names", "empty", "too long", "another encoding"],
)
def test_an_unreadable_file_names_its_cause(visit, content, complaint):
    assert complaint in words(preview(visit("carmen"), content))


def test_two_people_of_one_name_are_told_apart_by_their_numbers(visit, school):
    carmen, roster = visit("carmen"), "Name,Legajo\nJuan Pérez,1\nJuan Pérez,2\n"
    import_roster(carmen, roster)
    assert "New accounts: 1." in import_roster(carmen, roster + "Juan Pérez,3")
    assert confirm(carmen, preview(carmen, "Name\nJuan Perez")).status_code == 400
    assert len(newcomers(school)) == 3


@pytest.mark.parametrize("number", ["001041", "1.041", "1 041", "1,041.00", "1041,0"])
def test_a_cells_format_does_not_make_a_staff_number_another(visit, number):
    carmen = visit("carmen")
    import_roster(carmen, "Name;Legajo\nNoe Paz;1041")
    assert "Here already: 1." in import_roster(carmen, f"Name;Legajo\nNoe Paz;{number}")


def test_a_surname_alone_is_no_name(visit):
    assert "name is missing" in words(preview(visit("carmen"), "Nombre;Apellidos\n;Paz"))


def test_a_name_from_another_of_their_groups_has_to_be_decided(visit, school):
    carmen, late = visit("carmen"), "/floor/groups/3"
    carmen.post("/floor/groups", title="Late", house="european")
    shown = preview(carmen, "Name,Legajo\nAna,8\nBeto,\nNoe,", late)
    assert "Say who is on line 3" in words(confirm(carmen, shown, late, line_2="1"))
    assert confirm(carmen, shown, late, line_2="1", line_3="5").status_code == 400
    assert members(school, 3) == []
    assert confirm(carmen, shown, late, line_2="1", line_3="new").status_code == 303
    assert members(school, 3) == [1, 7, 8]
    assert rows(school, "SELECT staff_number FROM people WHERE id = 1") == [("8",)]


def test_a_namesake_in_the_group_is_shown_and_a_double_click_adds_one(visit, school):
    carmen = visit("carmen")
    shown = preview(carmen, "Name\nAna")
    assert soup(shown).select_one("option[selected]").text == "The same as Ana (ana)"
    assert [confirm(carmen, shown, line_2="new").status_code for _ in "12"] == [303, 400]
    assert newcomers(school) == [("Ana", "ana2")]


def test_a_known_username_under_another_name_has_to_be_confirmed(visit, school):
    carmen = visit("carmen")
    shown = preview(carmen, "Name,Username\nAna María,ana")
    assert [confirm(carmen, shown, line_2=a).status_code for a in ("", "new", "1")] == [
        400,
        400,
        303,
    ]
    assert newcomers(school) == []


def test_only_an_admins_roster_reaches_the_trainees_of_others(visit, school):
    visit("carmen").post("/trainees/1/account", name="Ana Quiroga", staff_number="41", version=1)
    dora = visit("dora")
    for roster in ("Name,Legajo\nSome One,41", "Name,Username\nSome One,ana"):
        shown = words(preview(dora, roster, NIGHTS))
        assert "not one of your trainees" in shown
        assert "Quiroga" not in shown
    import_roster(dora, "Name\nBeto", NIGHTS, line_2="new")
    assert members(school, 2) == [7]
    import_roster(visit("ines"), "Name,Legajo\nAna Quiroga,41", "/people/groups/2")
    assert members(school, 2) == [1, 7]


def test_a_roster_under_a_letterhead_is_taken(visit, school):
    file = BytesIO(workbook(["Name"], ["Noe Paz"]))
    with ZipFile(file, "a") as parts:
        parts.writestr("xl/media/image1.jpeg", bytes(3_900_000))
    import_roster(visit("carmen"), file.getvalue())
    assert newcomers(school, "name") == [("Noe Paz",)]


def test_somebody_moved_to_another_supervisor_is_not_made_again(visit, school):
    carmen, roster = visit("carmen"), "Name\nAna\nBeto\nNoe Paz"
    visit("ines").post("/people/groups/members", person=2, to=2, act="move", **{"from": 1})
    assert "(beto)" not in words(preview(carmen, roster))
    assert "New accounts: 1. Here already: 1. Left out: 1." in import_roster(carmen, roster)
    assert "outside your groups" in words(carmen.post("/floor/groups/1/trainees", name="Beto"))
    assert newcomers(school, "name") == [("Noe Paz",)]
    assert (members(school, 1), members(school, 2)) == ([1, 7], [2])


def test_a_roster_is_not_compared_with_the_names_of_staff(carmen):
    assert "outside your groups" not in words(preview(carmen, "Name\nRaul\nInes\nDora"))


def test_somebody_moved_to_another_own_group_can_be_left_there(visit, school):
    carmen = visit("carmen")
    carmen.post("/floor/groups", title="Late", house="european")
    carmen.post("/floor/groups/members", person=2, to=3, act="move", **{"from": 1})
    assert confirm(carmen, preview(carmen, "Name\nAna\nBeto")).status_code == 400
    import_roster(carmen, "Name\nAna\nBeto", line_3="out")
    assert (members(school, 1), newcomers(school)) == ([1], [])
