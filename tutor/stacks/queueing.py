"""Getting stacks to the workers."""

from datetime import timedelta

from tutor import leases
from tutor.marking import broker
from tutor.stacks.models import Stack

LEASE = timedelta(seconds=60)
State = Stack.State


def sweep() -> None:
    """Send what is new, and what a lost message or a dead worker has left."""
    lapsed = leases.lapsed(Stack.objects.filter(state__in=[State.QUEUED, State.RUNNING]))
    ready = Stack.objects.filter(state=State.OPEN) | lapsed
    if ids := list(ready.values_list("pk", flat=True)):
        leases.extend(ready.filter(pk__in=ids), LEASE, state=State.QUEUED)
        broker.send_all(ids, broker.SORT_TASK)
