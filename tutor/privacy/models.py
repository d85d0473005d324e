from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


class Retention(models.Model):
    """The school's one setting for how long work is kept."""

    months = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(600)]
    )
    """None keeps it for ever."""

    def __str__(self) -> str:
        return f"Keep work for {self.months} months" if self.months else "Keep work for ever"
