"""A roster loses no column, and says how it was read."""

import json

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.students.roster import Student, read_roster

BOTH = [("4711", "Ada Lovelace"), ("4712", "Zoë Li")]


@pytest.fixture
def read(tmp_path):
    def read(text, *choices):
        (tmp_path / "roster.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return read_roster(tmp_path / "roster.csv", *choices, tell=read.told.append)

    read.told = []
    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,name\nU1,Ada Lovelace\nU2,Zoë Li\n",
        "\ufeffsep=;\r\nClass list;;\r\n\r\nSurname;First name;ID number\r\nLovelace;Ada;U1\r\nLi;Zoë;U2\r\n;;\r\n",
        'Student,ID,SIS User ID\n    Points Possible,,\nAda Lovelace,77,U1\nZoë Li,78,U2\n"Student, Test",79,\n',
        "Last Name\tFirst Name\tUsername\nLovelace\tAda\tu1\nLi\tZoë\tu2",
        "1. Ada Lovelace (u1)\n2. Zoë Li (u2)\n",
        "U1,Ada Lovelace\nU2,Zoë Li\n",
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    assert [student[:2] for student in read_roster(tmp_path / "roster.csv")] == [
        ("u1", "Ada Lovelace"),
        ("u2", "Zoë Li"),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [("Wei Li\nAda\nWei Li", "Lines 1 and 3"), ("id,name\n1,A\n2,B\n,C", "Line 4"), ("", "0 students")],
)
def test_an_unclear_roster_is_refused(tmp_path, text, words):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(MazepupError, match=words):
        read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Surname,Forenames,Candidate Number / Lovelace,Ada,4711 / Li,Zoë,4712",
        "Name;Vorname;Matrikelnummer / Lovelace;Ada;4711 / Li;Zoë;4712",
        "Name,Matric / Ada Lovelace,4711 / Zoë Li,4712",
        "Etunimi;Sukunimi;Tunnus / Ada;Lovelace;4711 / Zoë;Li;4712",  # None of these words is known.
        "Kurssi 2027;; / Nimi;Tunnus;Posti / Ada Lovelace;4711;a@x.fi / Zoë Li;4712;z@x.fi",
        "Fornavn,Surname,Nr / Ada,Lovelace,4711 / Zoë,Li,4712",
        "No,Name,Exam,Ref,Born,Phone / 1,Ada Lovelace,71,4711,2001-02-03,07700 / 2,Zoë Li,64.5,4712,2002-03-04,07701",
        "ID,Name,Ref / 1,Ada Lovelace,4711 / 2,Zoë Li,4712",
        "1,Ada Lovelace,4711,71 / 2,Zoë Li,4712,64",
        "First name,Full name,ID / Ada,Ada Lovelace,4711 / Zoë,Zoë Li,4712",
        "Name,Matric,Mark / Ada Lovelace,4711,70 / Zoë Li,4712,60 / Total,2,130 / Average,,65.0",
        "Nimi,Tunnus / Ada Lovelace,4711 / Zoë Li,4712 / Total: 2 students",
        "Ada Lovelace 4711 / Zoë Li 4712 / 2 students",
        "Vorname,Nachname,ID-Nummer,Institution,E-Mail-Adresse / Ada,Lovelace,4711,,a@x / Zoë,Li,4712,,z@x",
        "Prénom,Nom,Numéro d'identification,Adresse de courriel / Ada,Lovelace,4711,a@x / Zoë,Li,4712,z@x",
        "Nombre,Apellido(s),Número de ID,Dirección de correo / Ada,Lovelace,4711,a@x / Zoë,Li,4712,z@x",
        "Nom,Cognoms,Número ID / Ada,Lovelace,4711 / Zoë,Li,4712",
        "Имя,Фамилия,Индивидуальный номер / Ada,Lovelace,4711 / Zoë,Li,4712",
        "姓,名,学号 / Lovelace,Ada,4711 / Li,Zoë,4712",
        "ID,Vollständiger Name,ID-Nummer / Teilnehmer/in8,Ada Lovelace,4711 / Teilnehmer/in9,Zoë Li,4712",
        "Student,ID,SIS User ID,Section,Maze (5) / ,,,,Manual Posting /     Points Possible,,,,100.00"
        ' / Ada Lovelace,77,4711,A, / Zoë Li,78,4712,A, / "Student, Test",79,,A,',
        "LastName,FirstName,ID,SIS User ID,Section,Maze (5) / ,,,,,Manuelles Posten /     Points Possible,,,,,100"
        " / Lovelace,Ada,77,4711,A, / Li,Zoë,78,4712,A, / Student,Test,79,,A,",
        '"Last Name","First Name","Username","Student ID","Last Access","Total [Total Pts: up to 0 Score] |12"'
        ' / "Lovelace","Ada","al","4711","2027-01-05 10:00:00","" / "Li","Zoë","zl","4712","",""',
    ],
)
def test_the_id_and_the_whole_name_are_found(read, text):
    assert [student[:2] for student in read(text)] == BOTH


def test_a_heading_is_not_a_student_and_a_student_is_not_a_heading(read):
    assert [one.id for one in read("Vorname;Nachname / Ada;Lovelace / Zoë;Li")] == ["ada-lovelace", "zoe-li"]
    assert [one.id for one in read("Ada;Lovelace / Zoë;Li")] == ["ada-lovelace", "zoe-li"]
    assert [one.id for one in read("Ada,U1,Student / Zoë,U2,Student")] == ["u1", "u2"]
    assert [one.id for one in read("Name,Matric / Ada,4711 / Sum,A4712")] == ["4711", "a4712"]


@pytest.mark.parametrize("text", ["Nr,Name / 1,Ada / 2,Zoë", "1,Ada / 2,Zoë", "Name,Exam / Ada,100 / Zoë,38"])
def test_marks_and_the_numbers_of_rows_are_not_ids(read, text):
    assert [student.id for student in read(text)] == ["ada", "zoe"]
    assert "no IDs" in read.told[0]


def test_every_column_is_kept_as_given_and_can_be_stored(read):
    (ada,) = read('Surname,Note,Forenames,Note,Ref / Lovelace,"=a,\nb",Ada,,0042,extra')
    row = (
        ("Surname", "Lovelace"),
        ("Note", "=a,\nb"),
        ("Forenames", "Ada"),
        ("Note", ""),
        ("Ref", "0042"),
        ("", "extra"),
    )
    assert ada == Student("0042", "Ada Lovelace", ("0042",), (row,))
    assert Student.from_data(json.loads(json.dumps(ada.to_data()))) == ada


@pytest.mark.parametrize("data", [None, ["u1"], {"id": 1}, ["u1", "Ada", [], [["lone"]]], ["u1", "Ada", [], 3]])
def test_a_damaged_student_is_refused(data):
    with pytest.raises((ValueError, TypeError)):
        Student.from_data(data)


def test_it_says_which_columns_and_lines_were_taken(read):
    read("Our class / Name;Vorname;Matrikelnummer;Mail / Lovelace;Ada;4711;a@x / Li;Zoë;;z@x / Summe;;2;")
    assert read.told == [
        "Read 2 students from roster.csv, with headings on line 2. The ID is column 'Matrikelnummer', or column 'Mail' "
        "for 1 with none. The name is column 'Vorname' and column 'Name'. The first is 'Ada Lovelace' (4711). "
        "To choose other columns, use --id and --name. Not students: line 5 ('Summe')."
    ]


@pytest.mark.parametrize(
    ("text", "id_column", "names", "expected"),
    [
        ("Name,Seat,Ref / Ada,A1,4711", "ref", [], ("4711", "Ada")),
        ("Name,ID,Email / Ada,4711,a@x", "Email", [], ("a-x", "Ada")),
        ("Name,Known as,ID / Augusta,Ada,4711", "", ["Known as"], ("4711", "Ada")),
        ("Sukunimi;Etunimi / Lovelace;Ada", "", ["Etunimi", "Sukunimi"], ("ada-lovelace", "Ada Lovelace")),
        ("Ada,Lovelace,alove", "3", [], ("alove", "Ada Lovelace")),
        ("7,Ada", "1", ["2"], ("7", "Ada")),
    ],
)
def test_the_user_can_choose_the_columns(read, text, id_column, names, expected):
    assert [student[:2] for student in read(text, id_column, names)] == [expected]


@pytest.mark.parametrize(
    ("text", "id_column", "words"),
    [
        ("Name,Seat,Ref / Ada,A1,4711 / Zoë,A2,4712", "", "column 'Seat' or column 'Ref' could be .* --id \"Seat\""),
        ("Name,Ref / Ada,4711", "Reff", "no column called 'Reff'. Did you mean 'ref'"),
        ("Name,Ref,Ref / Ada,4711,4712", "Ref", "2 columns called 'Ref'.* from 1 to 3"),
        ("Name,Ref / Ada,", "Ref", "'Ref' is empty"),
        ("Name,Ref / Ada,2.02E+11 / Zoë,2.02E+11", "", r"shortened an ID to 2.02E\+11 on line 2"),
        ("Name,Matric / Ada,4711 / Zoë,4711", "", "Lines 2 and 3"),
    ],
)
def test_an_unclear_column_is_named(read, text, id_column, words):
    with pytest.raises(MazepupError, match=words):
        read(text, id_column)


# What version 0.1.0 recorded for each roster, from running it.
@pytest.mark.parametrize(
    ("text", "recorded"),
    [
        ("Surname,Forenames,Candidate Number / Lovelace,Ada,4711", [["lovelace", "Lovelace", []]]),
        (
            "Name;Vorname;Matrikelnummer / Lovelace;Ada;4711 / Li;Zoë;4712",
            [["lovelace", "Lovelace", []], ["li", "Li", []]],
        ),
        ("Name,Matric / Ada Lovelace,4711", [["ada-lovelace", "Ada Lovelace", []]]),
        ("Nachname;Vorname / Li;Zoë", [["nachname-vorname", "Nachname Vorname", []], ["li-zoe", "Li Zoë", []]]),
        ("1,Ada / 2,Zoë", [["1", "Ada", ["1"]], ["2", "Zoë", ["2"]]]),
        ("ID,Name,Ref / 1,Ada,4711", [["1", "Ada", ["1"]]]),
        ("ID,Vollständiger Name / Teilnehmer/in8,Ada", [["teilnehmer-in8", "Teilnehmer/in8", ["Teilnehmer/in8"]]]),
    ],
)
def test_a_roster_that_the_released_version_read_gives_nobody_a_second_identity(read, text, recorded):
    students = {data[0]: Student.from_data(data) for data in recorded}
    for _ in range(2):
        enrol(students, roster := read(text), {})
        assert list(students) == [data[0] for data in recorded]
        assert {one.name for one in roster} <= {one.name for one in students.values()}


def test_a_newcomer_is_not_taken_for_someone_who_was_recorded_by_surname_alone(read):
    students = {key: Student(key, key.title()) for key in ("li", "lovelace", "turing")}
    with pytest.raises(MazepupError, match="--was 4799=li or --was 4799=new"):
        enrol(students, read("Name;Vorname;Matrikelnummer / Li;Wei;4799"), {})


def test_a_student_keeps_their_line_from_each_kind_of_roster(read):
    students = {}
    for text in ("Name,ID / Ada,U100", "Name,ID,Email / Ada,U100,a@x", "Name,ID,Email / Ada,U100,b@x"):
        enrol(students, read(text), {})
    assert [[cell for _, cell in row] for row in students["u100"].rows] == [["Ada", "U100", "b@x"], ["Ada", "U100"]]


def test_a_kits_name_starts_with_its_own_assignments():
    register = Register([Student("7", "Alan Turing")], "tile-coding")
    assert (register.in_file_name("tile-coding-7 (1).zip"), register.in_file_name("week-7.zip")) == ({"7"}, set())


def test_moodles_participant_number_is_known_in_any_of_its_languages(read):
    register = Register(read("ID,Vollständiger Name,Mail / Teilnehmer/in8,Wei Li,a@x / Teilnehmer/in9,Wei Li,b@x"))
    assert register.with_id("participant 9") == {"b-x"}
