"""The import flow, driven as its page drives it."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from tests.tutor.intake.making import as_files


class Preview:
    def __init__(self, client, route, record, content):
        self.client, self.files = client, as_files(content)
        self.url = reverse(route, args=[record.pk])
        self.page = html.fromstring(f"<form>{self._post({}).text}</form>")

    def _post(self, fields):
        files = [SimpleUploadedFile(name, data) for name, data in self.files.items()]
        return self.client.post(self.url, {"files": files, **fields})

    @property
    def text(self):
        return " ".join(self.page.text_content().split())

    def chosen(self, label):
        return self._select(label).xpath("string(option[@selected])")

    def choose(self, label, option, nth=0):
        select = self._select(label, nth)
        select.value = next(o.get("value") for o in select if o.text.startswith(option))
        self.page = html.fromstring(f"<form>{self._post(dict(self.page.fields)).text}</form>")
        return self

    def _select(self, label, nth=0):
        return self.page.xpath("//select[@aria-label=$label]", label=label)[nth]

    def refused(self):
        """Press Import, and get a preview again."""
        sent = self._post({**self.page.fields, "confirm": ""})
        self.page = html.fromstring(f"<form>{sent.text}</form>")
        return self

    def confirm(self):
        """What the next page says was done."""
        response = self._post({**self.page.fields, "confirm": ""})
        page = html.fromstring(self.client.get(response["HX-Redirect"]).text)
        return page.xpath("string(//main/p[@role='status'])")


def undo_last(client, school_class):
    return client.post(reverse("undo-import", args=[school_class.imports.first().pk]), follow=True)
