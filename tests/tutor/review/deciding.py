"""The decision form, sent as its page sends it."""

from lxml import html

from tutor.marking.markbook import markbook_for
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.review.groups import queue_of

WRONG = "3x - 2 = 12\n3x = 14\nx = 14/3"


def fresh(submission):
    return Submission.objects.get(pk=submission.pk)


def form_on(client, url):
    """Where the form goes, and what it holds before anything is changed."""
    page = html.fromstring(client.get(url).text)
    form = page.get_element_by_id("decision")
    fields = {"others": page.xpath("//input[@name='others']/@value")}
    return form.action or url, dict(form.form_values()) | fields


def ticks(*earned):
    return {f"point-{n}": marks for n, marks in enumerate(earned, start=1)}


def send(client, url, **changes):
    action, fields = form_on(client, url if isinstance(url, str) else url.get_absolute_url())
    return client.post(action, fields | changes, follow=True)


def queue(assignment):
    return [group.submissions for group in queue_of(markbook_for(assignment))]


def given(submission):
    """Its mark and its comment, as they are now."""
    now = fresh(submission)
    return str(mark_for(now)), now.decision.comment if hasattr(now, "decision") else None


def edit_problem(client, assignment, label, **changes):
    problem = assignment.paper.problems.get(label=label)
    url = f"{assignment.get_absolute_url()}problems/{problem.pk}/edit/"
    form = html.fromstring(client.get(url).text).xpath("//main//form")[0]
    assert client.post(url, dict(form.form_values()) | changes).status_code == 302
