from django.contrib.auth.models import AbstractUser
from django.db import models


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
