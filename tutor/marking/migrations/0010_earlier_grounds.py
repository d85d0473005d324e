from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def take_the_present_as_their_grounds(apps: Any, schema_editor: Any) -> None:
    """Earlier decisions do not say what they were made on, so later changes are told from now."""
    alias = schema_editor.connection.alias
    decisions = apps.get_model("marking", "Decision").objects.using(alias)
    own = apps.get_model("marking", "Submission").objects.filter(pk=OuterRef("submission"))

    def of_its_solution(column: str) -> Subquery:
        return Subquery(own.order_by().values(column))

    decisions.update(
        own_hash=Coalesce(of_its_solution("result__own_hash"), Value("")),
        key=of_its_solution("problem__answer"),
    )
    marked = decisions.exclude(marks=None, points__isnull=True)
    marked.update(out_of=Coalesce(of_its_solution("problem__marks"), 1))


class Migration(migrations.Migration):
    dependencies = [("marking", "0009_grounds"), ("assignments", "0002_mark_scheme")]

    operations = [
        migrations.RunPython(take_the_present_as_their_grounds, migrations.RunPython.noop)
    ]
