"""The decision form, sent as its page sends it."""

from lxml import html

from tutor.marking.models import Submission


def fresh(submission):
    return Submission.objects.get(pk=submission.pk)


def form_on(client, url):
    """Where the form goes, and what it holds before anything is changed."""
    page = html.fromstring(client.get(url).text)
    form = page.get_element_by_id("decision")
    fields = {"others": page.xpath("//input[@name='others']/@value"), "points": []}
    for name, value in form.form_values():
        fields[name] = [*fields[name], value] if name == "points" else value
    return form.action or url, fields


def send(client, url, **changes):
    action, fields = form_on(client, url if isinstance(url, str) else url.get_absolute_url())
    return client.post(action, fields | changes, follow=True)
