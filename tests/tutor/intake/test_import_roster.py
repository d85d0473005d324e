import pytest
from django.urls import reverse

from tests.helpers import FILES, upload
from tutor.classes.models import Student


@pytest.fixture
def send(client, school_class):
    def send(content, to=school_class):
        return upload(client, reverse("import-roster", args=[to.pk]), content).text

    return send


def test_importing_twice_doubles_nobody(send):
    assert "Added 6 students." in send((FILES / "excel-windows.csv").read_bytes())
    assert "Added 0 students. 6 were already here." in send((FILES / "plain.csv").read_bytes())
    assert Student.objects.get(name="Sam Null").school_id == "01400"


def test_a_name_put_right_by_hand_stays(send, client, school_class):
    send("name\nJose Munoz")
    url = reverse("edit-student", args=[school_class.enrolments.get().pk])
    client.post(url, {"name": "José Muñoz"})
    send("name\nJose Munoz")
    assert Student.objects.get().name == "José Muñoz"


def test_two_students_can_share_a_name(send):
    send("name,id\nSam Lee,1\nSam Lee,2")
    assert "2 were already here" in send("name,id\nSam Lee,2\nSam Lee,1")
    assert "this may be either" in send("name\nSam Lee")
    assert Student.objects.count() == 2


def test_a_repeated_name_with_nothing_to_tell_them_apart_is_pointed_out(send):
    assert "Row 3: Sam Lee is also in row 2." in send("name\nSam Lee\nSam Lee")


def test_an_id_that_belongs_to_someone_else_is_pointed_out(send):
    page = send("name,id\nAl,1\nBo,1\nCy,2")
    assert "Row 3: Bo has the same student ID or email as Al." in page
    assert "Added 2 students." in page


def test_an_id_that_lost_its_zeros_makes_no_new_student(send):
    send("name,id\nAl,00123")
    send("name,id\nAl,123")
    assert Student.objects.get().school_id == "00123"


def test_a_student_in_two_of_a_teachers_classes_is_one_person(send, teacher):
    send("name,id\nAl,1\nBo,2\nDi,")
    send("name,id\nAl,1\nCy,2\nDi,", to=teacher.classes.create(name="10A"))
    assert [student.name for student in Student.objects.all()] == ["Al", "Bo", "Cy", "Di", "Di"]


def test_another_teachers_students_are_never_matched(send, client, django_user_model):
    send("name,id\nAl,1")
    other = django_user_model.objects.create_user("another")
    client.force_login(other)
    send("name,id\nAl,1", to=other.classes.create(name="9B"))
    assert Student.objects.count() == 2


def test_a_paste_that_cannot_be_read_is_kept(client, school_class):
    url = reverse("import-roster", args=[school_class.pk])
    page = client.post(url, {"pasted": "Al,1\nBo,2"}).text
    assert "No header row was found" in page
    assert "Al,1\nBo,2</textarea>" in page
