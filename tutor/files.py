"""Files in the data folder that belong to a row."""

from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import models, transaction
from django.db.models.signals import post_delete

M = TypeVar("M", bound=models.Model)


def jpeg(content: bytes) -> "ContentFile[bytes]":
    return ContentFile(content, f"{uuid4().hex}.jpg")


def owns_its_files(model: type[M]) -> type[M]:
    """A signal deletes them, since rows also go with their class, assignment or student."""
    post_delete.connect(_delete_files, sender=model)
    return model


def _delete_files(instance: models.Model, **_: Any) -> None:
    for field in instance._meta.fields:
        if isinstance(field, models.FileField) and (file := getattr(instance, field.name)):
            transaction.on_commit(partial(file.delete, save=False), robust=True)
