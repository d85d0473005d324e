from io import StringIO

from django.core.management import call_command


def test_the_migrations_match_the_models(db):
    output = StringIO()
    call_command("makemigrations", dry_run=True, stdout=output)
    assert output.getvalue() == "No changes detected\n"
