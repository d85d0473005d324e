import pytest

from tutor.classes.models import Student
from tutor.privacy.blotting import Blotter, private_words


@pytest.fixture
def blot(db):
    Student.objects.create(name="JOSÉ MUÑOZ", school_id="004217", email="jmunoz3@school.example")
    Student.objects.create(name="Zoë O'Neill-Sørby", school_id="12").aliases.create(
        field="name", value="Zozo"
    )
    Student.objects.create(name="Sam Tan", school_id="S77x")
    for name in ("王小明", "김민준", "山田太郎", "Max So"):
        Student.objects.create(name=name)
    Student.objects.create(name="Al Ng", school_id="1024")
    return Blotter(private_words(Student.objects.all()), "Sam has 3 apples.")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("jose munoz: x = 6", "•••• •••••: x = 6"),
        ("Jose\u0301 Muñoz", "••••• •••••"),
        ("JoseMunoz9B, jose_munoz", "•••••••••9B, ••••_•••••"),
        ("zoe oneill, O’Neill-Sorby, Zozo's", "••• ••••••, •••••••-•••••, ••••'s"),
        ("from a.b@mail.example or JMUNOZ3", "from •••••••••••••••• or •••••••"),
        ("004217 4217 s77X (1024)", "•••••• •••• •••• (••••)"),
        ("student no. 12, ID: 555", "student no. ••, ID• •••"),
        ("Sam Tan", "••• •••"),
        ("x = 6  tan", "x = 6  •••"),
        ("민준, 太郎, Max 9B", "••, ••, ••• 9B"),
        ("我是小明。", "我是••。"),
    ],
)
def test_a_signature_is_blotted_however_it_is_spelled(blot, text, shown):
    assert blot(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "Sam has 12 left",
        "tan 30 = 2 tan x",
        "2^10 = 1024",
        "equal values along",
        "x = 1.4217",
        "so y = max(2, 3)",
    ],
)
def test_the_mathematics_and_the_problems_own_names_stay(blot, text):
    assert blot(text) == text
