import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('assignments', '0001_initial'),
        ('classes', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0)),
                ('image', models.FileField(upload_to='pages/')),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='assignments.assignment')),
                ('student', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='classes.student')),
            ],
            options={
                'ordering': ['position', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('submitted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('purpose', models.CharField(choices=[('original', 'Original'), ('correction', 'Correction'), ('resit', 'Resit')], default='original', max_length=20)),
                ('presence', models.CharField(choices=[('answered', 'Answered'), ('blank', 'Blank'), ('absent', 'Absent'), ('excused', 'Excused')], default='answered', max_length=20)),
                ('counts', models.BooleanField(default=True)),
                ('text', models.TextField(blank=True)),
                ('steps', models.JSONField(blank=True, default=list)),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='assignments.assignment')),
                ('pages', models.ManyToManyField(blank=True, related_name='submissions', to='marking.page')),
                ('problem', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='assignments.problem')),
                ('student', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='classes.student')),
            ],
            options={
                'ordering': ['submitted_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('evidence_hash', models.CharField(db_index=True, max_length=64)),
                ('own_hash', models.CharField(max_length=64)),
                ('status', models.CharField(max_length=20)),
                ('first_wrong', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('error_type', models.CharField(blank=True, max_length=40)),
                ('misconception', models.CharField(blank=True, max_length=200)),
                ('follow_through', models.BooleanField(default=False)),
                ('output', models.JSONField()),
                ('basis', models.CharField(blank=True, max_length=20)),
                ('key_remark', models.TextField(blank=True)),
                ('engine_version', models.CharField(max_length=40)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('submission', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='result', to='marking.submission')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('evidence_hash', models.CharField(db_index=True, max_length=64)),
                ('own_hash', models.CharField(max_length=64)),
                ('state', models.CharField(choices=[('held', 'Held'), ('waiting', 'Waiting'), ('running', 'Running'), ('failed', 'Failed')], db_index=True, default='waiting', max_length=20)),
                ('tries', models.PositiveSmallIntegerField(default=0)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('submission', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='job', to='marking.submission')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(max_length=20)),
                ('first_wrong', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('error_type', models.CharField(blank=True, max_length=40)),
                ('misconception', models.CharField(blank=True, max_length=200)),
                ('follow_through', models.BooleanField(default=False)),
                ('correction', models.JSONField(blank=True, default=list)),
                ('marks', models.DecimalField(blank=True, decimal_places=2, max_digits=6, null=True)),
                ('comment', models.TextField(blank=True)),
                ('decided_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('teacher', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='decisions', to=settings.AUTH_USER_MODEL)),
                ('submission', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='decision', to='marking.submission')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(condition=models.Q(('counts', True)), fields=('assignment', 'problem', 'student'), name='one_attempt_counts'),
        ),
    ]
