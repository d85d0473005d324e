import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('assignments', '0002_mark_scheme'),
    ]

    operations = [
        migrations.CreateModel(
            name='FreshQuestion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mistake', models.TextField()),
                ('text', models.TextField(blank=True)),
                ('answer', models.TextField(blank=True)),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fresh_questions', to='assignments.assignment')),
                ('problem', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fresh_questions', to='assignments.problem')),
            ],
        ),
    ]
