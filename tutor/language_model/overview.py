"""Which model the school's workers are using, and why, as the page shows it."""

from dataclasses import dataclass
from functools import cached_property

from tutor.language_model import choosing
from tutor.language_model.environment import MODEL, SENDS_WORKED, yes_or_no
from tutor.language_model.models import Attendant, Connection, attendants
from tutor.language_model.reach import Reach, reach_of
from tutor.marking.models import Referral

_ADDRESSES = (MODEL, f"{MODEL}_SCORER", f"{MODEL}_VISION")


@dataclass(frozen=True)
class Variable:
    name: str
    value: str

    @property
    def reach(self) -> Reach | None:
        return reach_of(self.value.removeprefix("tuned:")) if self.name in _ADDRESSES else None


class Overview:
    def __init__(self) -> None:
        self.connection = Connection.objects.first()
        self.lacks_its_key = choosing.lacks_its_key()
        self._attendants = list(attendants())

    @cached_property
    def is_preset(self) -> bool:
        return any(each.preset for each in self._attendants)

    @cached_property
    def workers(self) -> list[Attendant]:
        """Those that do the model's work."""
        willing = (each for each in self._attendants if not each.is_off)
        return [each for each in willing if each.preset or not self.is_preset]

    @property
    def is_off(self) -> bool:
        return bool(self._attendants) and not self.workers

    @cached_property
    def variables(self) -> list[Variable]:
        found = {pair for each in self.workers for pair in each.variables.items()}
        return [Variable(*pair) for pair in sorted(found)]

    @property
    def preset_worked(self) -> bool | None:
        """Whether the worked solution is sent, if a variable says."""
        said = [yes_or_no(each.value) for each in self.variables if each.name == SENDS_WORKED]
        return any(said) if said else None

    @property
    def waiting(self) -> int:
        """The solutions that a model would be sent at once."""
        unasked = (Referral.State.OPEN, Referral.State.FAILED)
        return Referral.objects.filter(state__in=unasked, result__submission__decision=None).count()
