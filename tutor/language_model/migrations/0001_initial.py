import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='ApiKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('address', models.CharField(max_length=300)),
                ('secret', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Attendant',
            fields=[
                ('name', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('host', models.TextField()),
                ('variables', models.JSONField(blank=True, default=dict)),
                ('trouble', models.TextField(blank=True)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['host', 'name'],
            },
        ),
        migrations.CreateModel(
            name='Connection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(blank=True, max_length=20)),
                ('address', models.CharField(blank=True, max_length=300)),
                ('name', models.CharField(blank=True, max_length=200)),
                ('at_once', models.PositiveSmallIntegerField(default=1)),
                ('sends_worked', models.BooleanField(default=False)),
                ('has_key', models.BooleanField(default=False)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='PresetChoice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sends_worked', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Trial',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('tries', models.PositiveSmallIntegerField(default=0)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('state', models.CharField(choices=[('open', 'Open'), ('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], db_index=True, default='open', max_length=20)),
                ('trouble', models.TextField(blank=True)),
                ('kind', models.CharField(blank=True, max_length=20)),
                ('address', models.CharField(blank=True, max_length=300)),
                ('name', models.CharField(blank=True, max_length=200)),
                ('at_once', models.PositiveSmallIntegerField(default=1)),
                ('sends_worked', models.BooleanField(default=False)),
                ('secret', models.TextField(blank=True)),
                ('asked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('host', models.TextField(blank=True)),
                ('has_answered', models.BooleanField(default=False)),
                ('results', models.JSONField(blank=True, default=list)),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
