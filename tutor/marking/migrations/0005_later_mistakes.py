from typing import Any

from django.db import migrations, models

FINDINGS = ("decision", "referral", "result")


def fill(apps: Any, schema_editor: Any) -> None:
    for name in FINDINGS:
        rows = apps.get_model("marking", name).objects.using(schema_editor.connection.alias)
        found = {}
        for pk, output in rows.exclude(first_wrong=None).values_list("pk", "output").iterator():
            later = (output or {}).get("steps", [])
            wrong = [step for step in later if step and step["verdict"] == "wrong"][1:]
            if wrong:
                found[pk] = "\n".join(
                    ",".join(step.get(key) or "" for key in ("basis", "error_type", "misconception"))
                    for step in wrong
                )
        for pk, text in found.items():
            rows.filter(pk=pk).update(later_mistakes=text)


class Migration(migrations.Migration):
    dependencies = [("marking", "0004_review")]

    operations = [
        *(
            migrations.AddField(name, "later_mistakes", models.TextField(blank=True))
            for name in FINDINGS
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
