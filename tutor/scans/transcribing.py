"""A vision model's turn at the scans that nobody has confirmed, on the model queue.

What it writes is only ever a draft, since such models tend to mend a mistake as they read it.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import db

from correction import Assistant, ModelError
from tutor import leases
from tutor.marking import broker
from tutor.scans.models import Scan

logger = logging.getLogger(__name__)

PATIENCE = timedelta(minutes=2)
"""How long a message may wait before it is sent again."""
State = Scan.State


def sweep() -> None:
    unconfirmed = Scan.objects.filter(confirmed_at=None)
    leases.free(leases.lapsed(unconfirmed.filter(state__in=[State.QUEUED, State.RUNNING])))
    ready = unconfirmed.filter(state=State.OPEN)
    if ids := list(ready.values_list("pk", flat=True)):
        leases.extend(ready.filter(pk__in=ids), PATIENCE, state=State.QUEUED)
        broker.send_all(ids, broker.TRANSCRIBE_TASK)


def run(scan_id: int, assistant: Assistant) -> None:
    row = Scan.objects.filter(pk=scan_id, confirmed_at=None)
    if not (assistant.can_see and (scan := row.first())):
        return
    pages = list(scan.pages.all())
    lease = PATIENCE + timedelta(seconds=assistant.seconds * len(pages))
    if not (scan := leases.claim(row, State.QUEUED, lease)):
        return
    db.connection.close()
    columns = as_read(
        scan, lambda: {"draft": "\n".join(assistant.transcribe(page.read()) for page in pages)}
    )
    leases.held(scan).filter(confirmed_at=None).update(**columns)


def as_read(task: leases.ModelTask, read: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Its new columns: what was read, or why nothing was."""
    try:
        return {"state": State.DONE, **read()}
    except ModelError as error:
        trouble = str(error)
    except FileNotFoundError:
        trouble = "The model worker does not have the scans."
    except Exception:
        logger.exception("%s %d could not be transcribed.", type(task).__name__, task.pk)
        trouble = leases.BROKE
    return {"state": State.FAILED, "trouble": trouble}
