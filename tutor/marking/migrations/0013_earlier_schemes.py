from typing import Any

from django.db import migrations


def take_the_present_as_their_schemes(apps: Any, schema_editor: Any) -> None:
    """Earlier decisions, and those that Undo can bring back, were marked by the scheme as it is."""
    alias = schema_editor.connection.alias
    problems, decisions, reversals = (
        apps.get_model(name).objects.using(alias)
        for name in ("assignments.Problem", "marking.Decision", "review.Reversal")
    )
    for pk, scheme, marks in list(problems.values_list("pk", "mark_points", "marks")):
        total = 1 if marks is None else marks
        decided = decisions.filter(submission__problem=pk)
        decided.filter(out_of=None).exclude(status="").update(out_of=total)
        if not scheme:
            continue
        decided.update(scheme=scheme)
        for each in list(reversals.filter(submission__problem=pk)):
            if each.decision:
                before = each.decision | {"scheme": scheme}
                reversals.filter(pk=each.pk).update(decision=before)


class Migration(migrations.Migration):
    dependencies = [("marking", "0012_schemes_and_rules"), ("review", "0002_empty_text")]

    operations = [
        migrations.RunPython(take_the_present_as_their_schemes, migrations.RunPython.noop)
    ]
