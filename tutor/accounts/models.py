from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.models import Session
from django.db import models

from tutor.folding import folded


class Teacher(AbstractUser):
    is_first = models.BooleanField(default=False, editable=False)
    """Made on the welcome page. The constraint lets only one of two racing visitors succeed."""
    is_administrator = models.BooleanField(default=False)
    """They look after accounts and old data. It opens no class that they do not teach."""

    REQUIRED_FIELDS = []  # Stepmend sends no email, so `createsuperuser` need not ask for one.

    class Meta:
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_first"], condition=models.Q(is_first=True), name="one_first_teacher"
            )
        ]

    def take_turn(self) -> None:
        """Wait for any other transaction that makes a class for this teacher."""
        Teacher.objects.select_for_update(no_key=True).filter(pk=self.pk).first()

    def sign_out_everywhere(self) -> None:
        theirs = (
            x for x in Session.objects.all() if x.get_decoded().get(SESSION_KEY) == str(self.pk)
        )
        Session.objects.filter(pk__in=[each.pk for each in theirs]).delete()


def teachers_called(username: str) -> list[Teacher]:
    """The one with exactly that username, or else any whose differs only in capitals or accents."""
    alike = [each for each in Teacher.objects.all() if folded(each.username) == folded(username)]
    return [each for each in alike if each.username == username] or alike
