"""A vision model's turn at the scans that nobody has confirmed, on the model queue.

What it writes is only ever a draft, since such models tend to mend a mistake as they read it.
"""

import logging
from datetime import timedelta
from typing import Any

from django import db
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from correction import Assistant, ModelError
from tutor.marking import broker
from tutor.marking.jobs import MAX_TRIES
from tutor.marking.referrals import BROKE
from tutor.scans.models import Scan

logger = logging.getLogger(__name__)

PATIENCE = timedelta(minutes=2)
"""How long a message may wait before it is sent again."""
State = Scan.State


def retry(scans: QuerySet[Scan]) -> None:
    scans.filter(state=State.FAILED).update(state=State.OPEN, tries=0, trouble="")


def sweep() -> None:
    now = timezone.now()
    lapsed = Q(state__in=[State.QUEUED, State.RUNNING], leased_until__lte=now)
    ready = Scan.objects.filter(Q(state=State.OPEN) | lapsed, confirmed_at=None)
    ready.filter(tries__gte=MAX_TRIES).update(state=State.FAILED, trouble=BROKE)
    if ids := list(ready.values_list("pk", flat=True)):
        ready.filter(pk__in=ids).update(state=State.QUEUED, leased_until=now + PATIENCE)
        broker.send_all(ids, broker.TRANSCRIBE_TASK)


def run(scan_id: int, assistant: Assistant) -> None:
    row = Scan.objects.filter(pk=scan_id, confirmed_at=None)
    if not (assistant.can_see and (scan := row.first())):
        return
    pages = list(scan.pages.all())
    lease = timezone.now() + PATIENCE + timedelta(seconds=assistant.seconds * len(pages))
    if not row.filter(state=State.QUEUED).update(
        state=State.RUNNING, leased_until=lease, tries=F("tries") + 1
    ):
        return
    db.connection.close()
    columns: dict[str, Any]
    try:
        draft = "\n".join(assistant.transcribe(page.read()) for page in pages)
        columns = {"state": State.DONE, "draft": draft}
    except ModelError as error:
        columns = {"state": State.FAILED, "trouble": str(error)}
    except FileNotFoundError:
        columns = {"state": State.FAILED, "trouble": "The model worker does not have the scans."}
    except Exception:
        logger.exception("Scan %d could not be transcribed.", scan_id)
        columns = {"state": State.FAILED, "trouble": BROKE}
    row.filter(state=State.RUNNING, leased_until=lease).update(**columns)
