import pytest
from django.urls import reverse

from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import sample, workbook, zipped
from tutor.classes.models import Enrolment, SchoolClass, Student


@pytest.fixture
def send(client, school_class):
    return lambda content, to=school_class: Preview(client, "import-roster", to, content)


def names(school_class):
    return [student.name for student in school_class.current_students()]


def test_nothing_is_stored_or_shown_that_should_not_be(send, settings):
    preview = send("name,password\nAl,hunter2")
    assert "This adds 1 student." in preview.text
    assert "hunter2" not in preview.text
    assert not Student.objects.exists()


def test_a_confirmation_holds_only_for_the_file_that_was_previewed(send):
    preview = send("name\nAl")
    preview.files = {"upload.csv": b"name\nBo"}
    with pytest.raises(KeyError, match=r"(?i)hx-redirect"):
        preview.confirm()
    assert not Student.objects.exists()


def test_importing_again_doubles_nobody_and_fills_gaps(send):
    assert send(sample("excel-windows.csv")).confirm() == "Added 6 students."
    assert (
        send(sample("canvas-gradebook.csv")).confirm()
        == "Added nothing. 6 were already here. Filled in the missing details of 6 students."
    )
    sam = Student.objects.get(name="Sam Null")
    assert (sam.school_id, sam.canvas_id, sam.email) == ("01400", "75", "pupil01400@school.example")


def test_edits_by_hand_stay(send, client, school_class):
    roster = "name,id,email\nJose Munoz,1,old@school.example"
    send(roster).confirm()
    url = reverse("edit-student", args=[school_class.enrolments.get().pk])
    client.post(url, {"name": "Pepe Muñoz", "school_id": "2", "email": ""})
    send(roster).confirm()
    assert list(Student.objects.values_list("name", "school_id", "email")) == [
        ("Pepe Muñoz", "2", "")
    ]


def test_two_students_can_share_a_name(send):
    send("name,id\nSam Lee,1\nSam Lee,2").confirm()
    assert "2 were already here" in send("name,id\nSam Lee,2\nSam Lee,1").confirm()
    assert send("name\nSam Lee").confirm() == "Added nothing. 1 was left out."
    assert send("name,id\nSam Lee,3").confirm() == "Added 1 student."


def test_a_repeated_row_is_asked_about_unless_its_id_repeats_too(send):
    assert "Row 3: Al is also in row 2." in send("name,id\nAl,1\nAl,1").text
    preview = send("name\nSam Lee\nSam Lee")
    assert "The same name is in row 2." in preview.text
    assert preview.choose("Sam Lee", "Another student").confirm() == "Added 2 students."


@pytest.mark.parametrize(
    "row", ["Zoe O'Neil,,", "O'Neill Zoë,,", "Bo Ng,1,", "Zoë O'Neill,,new@school.example"]
)
def test_an_uncertain_match_is_asked_about_once(send, row):
    send("name,id,email\nZoë O'Neill,1,zoe@school.example").confirm()
    roster = f"name,id,email\n{row}"
    assert send(roster).confirm() == "Added nothing. 1 was left out."
    send(roster).choose(row.split(",")[0], "The same as Zoë").confirm()
    assert send(roster).confirm() == "Added nothing. 1 was already here."
    assert Student.objects.get().name == "Zoë O'Neill"


def test_siblings_can_share_a_parents_email(send):
    roster = "name,email\nAl Ng,mum@home.example\nBo Ng,mum@home.example"
    assert send(roster).confirm() == "Added 2 students."
    assert send(roster).confirm() == "Added nothing. 2 were already here."


def test_an_id_that_lost_its_zeros_makes_no_new_student(send):
    send("name,id\nAl,00123").confirm()
    send("name,id\nAl,123").confirm()
    assert Student.objects.get().school_id == "00123"


def test_leavers_are_asked_about_and_stay_gone(send, school_class):
    send("name\nAl\nBo\nCy").confirm()
    assert "1 was marked as having left" in send("name\nAl\nDi").choose("Bo", "Has left").confirm()
    assert names(school_class) == ["Al", "Cy", "Di"]
    send("name\nAl\nBo\nCy").confirm()
    assert names(school_class) == ["Al", "Cy", "Di"]
    send("name\nBo").choose("Bo", "Put them back").confirm()
    assert (names(school_class), Student.objects.count()) == (["Al", "Bo", "Cy", "Di"], 4)


def test_the_columns_can_be_changed(send, school_class):
    preview = send("Imię,Nazwisko\nOla,Nowak")
    assert "No header row" in preview.text
    preview.choose("The first row", "Is a header").choose("Imię", "First name")
    preview.choose("Nazwisko", "Last name").confirm()
    assert names(school_class) == ["Ola Nowak"]


def test_another_sheet_can_be_chosen(send, school_class):
    book = workbook(A=[["Name"], ["Al"]], B=[["ID", "Name"], [1, "Bo"]])
    send({"sets.xlsx": book}).choose("Sheet", "B").confirm()
    assert names(school_class) == ["Bo"]


def test_sections_can_go_to_different_classes(send, school_class, teacher):
    other = teacher.classes.create(name="9 C")
    preview = send("name,class\nAl,9B\nBo,9c\nCy,9D\nDi,9E")
    preview.choose("9D", "A new class").choose("9E", "Leave out").confirm()
    found = map(names, (school_class, other, teacher.classes.get(name="9D")))
    assert (list(found), Student.objects.count()) == ([["Al"], ["Bo"], ["Cy"]], 3)


def test_a_student_in_two_of_a_teachers_classes_is_one_person(send, teacher):
    send("name,id\nAl,1\nBo,2\nDi,").confirm()
    send("name,id\nAl,1\nCy,2\nDi,", to=teacher.classes.create(name="10A")).confirm()
    assert [student.name for student in Student.objects.all()] == ["Al", "Bo", "Cy", "Di", "Di"]


def test_another_teachers_students_are_never_matched(send, client, django_user_model):
    send("name,id\nAl,1").confirm()
    other = django_user_model.objects.create_user("another")
    client.force_login(other)
    send("name,id\nAl,1", to=other.classes.create(name="9B")).confirm()
    assert Student.objects.count() == 2


def test_an_import_can_be_undone(send, client, school_class):
    def stored():
        return [list(model.objects.values()) for model in (SchoolClass, Student, Enrolment)]

    send("name\nAl\nBo").confirm()
    before = stored()
    preview = send("name,id,class\nAl,1,9B\nCy,2,9B\nDi,3,9C")
    preview.choose("9C", "A new class").choose("Bo", "Has left").confirm()
    assert stored() != before
    undo_last(client, school_class)
    assert stored() == before


@pytest.mark.parametrize(
    ("encoding", "option", "name"),
    [("mac_roman", "Western, from a Mac", "José Muñoz"), ("cp1251", "Cyrillic", "Иван Петров")],
)
def test_an_old_encoding_is_pointed_out_and_can_be_chosen(
    send, school_class, encoding, option, name
):
    preview = send(f"Name\n{name}".encode(encoding))
    assert "If any name or sign looks wrong" in preview.text
    assert preview.choose("Its letters", f"{option}: {name}").confirm() == "Added 1 student."
    assert names(school_class) == [name]


def test_any_row_can_be_left_out_or_given_to_another_student(send, school_class):
    send("name\nAl Ng").confirm()
    preview = send("name,id\nAlbert Tan,1\nBo Li,2").choose("Bo Li", "Leave out")
    preview.choose("Albert Tan", "The same as Al Ng").confirm()
    assert list(Student.objects.values_list("name", "school_id")) == [("Al Ng", "1")]


def test_a_oneroster_file_with_no_roles_asks_or_reads_the_roles_beside_it(send, school_class):
    users = (
        "sourcedId,enabledUser,givenName,familyName\n"
        "t1,true,Pat,Staff\nu1,true,Al,Ng\nu2,false,Bo,Li"
    )
    assert send(users).confirm() == "Added nothing. 3 were left out."
    assert (
        "This adds 2 students"
        in send(users).choose("It does not say who is a student", "They are all").text
    )
    roles = "sourcedId,status,userSourcedId,role\nr1,,t1,teacher\nr2,,u1,student"
    send({"a.zip": zipped({"users.csv": users, "roles.csv": roles, "orgs.csv": "a"})}).confirm()
    assert names(school_class) == ["Al Ng"]
