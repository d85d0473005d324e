"""Printing, writing and scanning, with the test doing what a worker would."""

from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks import spoiling
from tutor.stacks import sorting
from tutor.stacks.models import Box, Stack
from tutor.stacks.overview import Overview


def as_file(page, name="page.jpg"):
    page.save(file := BytesIO(), "JPEG", quality=85)
    return SimpleUploadedFile(name, file.getvalue())


def sort():
    while stack := Stack.objects.filter(state__in=["open", "queued"]).first():
        Stack.objects.filter(pk=stack.pk).update(state="queued")
        sorting.run(stack.pk)


class Copier:
    def __init__(self, client, assignment):
        self.client, self.assignment, self.chance = client, assignment, Random(0)
        self.url = f"/assignments/{assignment.pk}/on-paper/"

    def booklets(self, who="all", spares=0, **more):
        pdf = self.client.post(self.url, {"who": who, "spares": spares, **more}).content
        return list(spoiling.printed(pdf))

    def write(self, page, answers):
        boxes = Box.objects.filter(
            layout=self.assignment.layouts.last(), problem__label__in=answers
        )
        for box in boxes:
            spoiling.write_in(page, box.rect, [answers[box.problem.label]], self.chance)

    def send(self, *files):
        return self.client.post(f"{self.url}scans/", {"files": files}, follow=True)

    def scan(self, pages):
        self.send(*(as_file(page, f"{n}.jpg") for n, page in enumerate(pages)))
        sort()

    @property
    def overview(self):
        return Overview(self.assignment)

    @property
    def reasons(self):
        return [each.reason for each in self.overview.leftovers]

    def work(self, name, label="1"):
        here = {"student__name__startswith": name, "problem__label": label}
        return self.assignment.submissions.get(counts=True, **here)
