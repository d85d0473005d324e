"""Storing an administrator's choice of model, and saying which model a worker should use."""

from django.db import transaction

from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.language_model import environment
from tutor.language_model.models import ONLY, ApiKey, Connection, PresetChoice, Trial, attendants
from tutor.language_model.plan import Plan


@transaction.atomic
def save(connection: Connection, api_key: str, teacher: Teacher) -> None:
    forget_keys()
    connection.pk, connection.has_key = ONLY, bool(api_key)
    connection.save()
    if api_key:
        ApiKey.objects.create(address=connection.address, secret=api_key)
    worked = "with" if connection.sends_worked else "without"
    log.note(teacher, f"Set the language model to {connection}, {worked} worked solutions")


@transaction.atomic
def disconnect(teacher: Teacher) -> None:
    forget_keys()
    if Connection.objects.all().delete()[0]:
        log.note(teacher, "Disconnected the language model")


@transaction.atomic
def choose_for_preset(teacher: Teacher, *, sends_worked: bool) -> None:
    PresetChoice(pk=ONLY, sends_worked=sends_worked).save()
    verb = "Started" if sends_worked else "Stopped"
    log.note(teacher, f"{verb} sending worked solutions to the language model")


def forget_keys() -> None:
    ApiKey.objects.all().delete()
    Trial.objects.all().delete()


def saved_key(address: str) -> str:
    return ApiKey.objects.filter(address=address).values_list("secret", flat=True).first() or ""


def lacks_its_key() -> bool:
    """As after a restore."""
    return Connection.objects.filter(has_key=True).exists() and not ApiKey.objects.exists()


def sends_worked_to_preset() -> bool:
    return PresetChoice.objects.filter(sends_worked=True).exists()


def saved_plan() -> Plan | None:
    if not (connection := Connection.objects.first()):
        return None
    api_key = saved_key(connection.address)
    return None if connection.has_key and not api_key else connection.plan(api_key)


def wanted_plan() -> Plan | None:
    """For this process. Any worker's own model wins over the page's, for the whole school."""
    if model := environment.model():
        is_off = model == environment.NONE
        return None if is_off else Plan(model=model, sends_worked=sends_worked_to_preset())
    return None if any(each.preset for each in attendants()) else saved_plan()
