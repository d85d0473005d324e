"""The page under School, with a stand-in server. tests/system has the real workers."""

import pytest
from django.urls import reverse
from lxml import html

from benchmarks.stand_in import stand_in
from correction import ModelError, Problem, Result, Status, correct
from tests.correction.assisted.scripted import ASTRAY, BAKERY, RIGHT
from tests.helpers import store
from tutor.audit.models import Entry
from tutor.language_model import choosing, environment, trials
from tutor.language_model.examples import EXAMPLES
from tutor.language_model.models import ApiKey, Attendant, Connection
from tutor.language_model.reach import Reach, reach_of
from tutor.marking.models import Job, Referral

KEY = "sk-a-very-private-key"
ADDRESS, OTHER = "https://api.one.example/v1", "https://api.two.example/v1"
PAGE = "/school/model/"


@pytest.fixture
def send(client, administrator):
    """The form as its page has it, with changes."""

    def send(button, kind="hosted", **changes):
        form = html.fromstring(client.get(PAGE, {"kind": kind}).text).xpath("//main//form[nav]")[0]
        fields = dict(form.form_values()) | {"name": "small", button: ""} | changes
        return client.post(PAGE, fields, follow=True).text

    return send


@pytest.fixture
def server():
    with stand_in(lambda _: RIGHT) as server:
        yield server


def run_trial():
    trial, plan = trials.claim()
    trials.run(trial.pk, plan)


def start_a_worker():
    Attendant.objects.create(name="worker", host="gpu-1", variables=environment.described())


@pytest.mark.parametrize(("problem", "steps"), EXAMPLES)
def test_an_example_needs_a_model_and_its_worked_solution_is_not_faulted(problem, steps):
    result = correct(problem, steps)
    assert (result.status, result.is_open) == (Status.FLAGGED, True)
    assert correct(problem, problem.reference).first_wrong is None


def test_a_test_shows_each_example_and_the_speed_and_saves_nothing(
    send, client, server, monkeypatch
):
    steps = ASTRAY.split(" | ")
    examples = [(Problem(BAKERY, answer=key), steps) for key in ("800", "801")]
    monkeypatch.setattr(trials, "EXAMPLES", examples)
    assert "Waiting for a worker" in send("test", address=server.url, api_key=KEY)
    assert server.requests == []
    run_trial()
    page = client.get(PAGE).text
    for words in ("It mended 1 of", "Not mended", "seconds a solution", "No model is connected"):
        assert words in page
    assert {request["authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    assert (KEY in page, choosing.wanted_plan()) == (False, None)
    send("save")
    assert choosing.wanted_plan().api_key == KEY


def test_a_refused_key_is_reported_and_not_quoted(send, client, caplog):
    with stand_in(lambda _: (401, f'{{"error": "{KEY} is wrong"}}'.encode())) as server:
        send("test", address=server.url, api_key=KEY)
        run_trial()
    page = client.get(PAGE).text
    assert "did not accept the API key" in page
    assert KEY not in page + caplog.text


def test_a_new_model_is_sent_worked_solutions_at_its_kinds_pace(send):
    send("save", "ollama")
    assistant = choosing.wanted_plan().assistant()
    assert (assistant.sends_worked, assistant.at_once) == (True, 1)
    send("save", "vllm", sends_worked="")
    assistant = choosing.wanted_plan().assistant()
    assert (assistant.sends_worked, assistant.at_once) == (False, 32)


def test_the_key_is_kept_for_its_address_alone_and_never_shown(send, client):
    pages = send("save", address=ADDRESS, api_key=KEY) + send("save", at_once="2")
    plan = choosing.wanted_plan()
    assert plan.api_key == KEY
    send("test", address=OTHER)
    assert trials.claim()[1].api_key == ""
    assert choosing.wanted_plan() == plan
    send("save", address=OTHER)
    send("save", address=ADDRESS)
    assert (choosing.wanted_plan().api_key, ApiKey.objects.count()) == ("", 0)
    assert KEY not in pages + repr(plan) + str(list(Entry.objects.values()))


def test_the_key_can_be_dropped_and_the_model_disconnected(send, client):
    send("save", address=ADDRESS, api_key=KEY)
    send("save", has_no_key="on")
    assert choosing.wanted_plan().api_key == ""
    send("save", api_key=KEY)
    client.post(reverse("disconnect-model"))
    assert (choosing.wanted_plan(), ApiKey.objects.count()) == (None, 0)


def test_a_test_with_no_key_can_be_thought_better_of(send):
    send("save", address=ADDRESS, api_key=KEY)
    send("test", has_no_key="on")
    send("test")
    assert trials.claim()[1].api_key == ""
    send("save", has_no_key="")
    assert choosing.wanted_plan().api_key == KEY


def test_a_key_that_another_tab_cleared_is_asked_for(send, client):
    form = html.fromstring(send("test", address=ADDRESS, api_key=KEY)).xpath("//form[nav]")[0]
    fields = dict(form.form_values()) | {"save": ""}
    client.post(reverse("clear-model-test"))
    assert "Enter the key again" in client.post(PAGE, fields).text
    assert choosing.wanted_plan() is None
    client.post(PAGE, fields | {"has_no_key": "on"})
    assert choosing.wanted_plan().api_key == ""


def test_saving_again_retries_what_failed(send, submit):
    send("save", address=ADDRESS)
    submission = submit("x = 5")
    while Job.objects.exists():
        store(submission, Result(status=Status.UNSURE, is_open=True))
    Referral.objects.update(state="failed", trouble="The model server could not be reached.")
    send("save")
    assert Referral.objects.get().state == "open"


def test_a_key_that_a_backup_left_out_is_asked_for(send, client):
    send("save", address=ADDRESS, api_key=KEY)
    choosing.forget_keys()
    assert "must be entered again" in client.get(PAGE).text
    assert "Enter the key again" in send("save")
    assert choosing.wanted_plan() is None
    assert "must be entered again" not in send("save", api_key=KEY)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"address": f"https://me:{KEY}@api.one.example/v1"}, "cannot hold a password"),
        ({"address": f"{ADDRESS}?key={KEY}"}, "cannot hold a password"),
        ({"address": "api.one.example"}, "Give an address such as"),
        ({"address": "http://[oops"}, "Give an address such as"),
        ({"address": ADDRESS, "api_key": f"{KEY} é"}, "no spaces or accents"),
        ({"address": ADDRESS, "at_once": "0", "api_key": KEY}, "greater than or equal to 1"),
    ],
)
def test_bad_input_is_explained_and_no_secret_is_sent_back(send, changes, message):
    page = send("save", name="<b>mine</b>", **changes)
    assert (message in page, KEY in page, Connection.objects.count()) == (True, False, 0)
    assert "&lt;b&gt;mine" in page
    assert "Nothing was saved" in page


@pytest.mark.parametrize(
    ("address", "kind", "name", "reach"),
    [
        ("http://localhost:1234", "lm-studio", "", Reach.MACHINE),
        ("http://[::1]:8001/v1", "vllm", "", Reach.MACHINE),
        ("", "transformers", "", Reach.MACHINE),
        ("http://192.168.1.20:11434/v1", "ollama", "", Reach.NETWORK),
        ("http://vllm:8000/v1", "vllm", "", Reach.NETWORK),
        ("https://gpu.school.example/v1", "vllm", "", Reach.INTERNET),
        ("http://127.0.0.1.example/v1", "vllm", "", Reach.INTERNET),
        ("http://127.0.0.1:4000/v1", "hosted", "", Reach.INTERNET),
        ("http://127.0.0.1:11434/v1", "ollama", "gpt-oss:120b-cloud", Reach.INTERNET),
        ("http://", "vllm", "", None),
    ],
)
def test_where_work_goes(address, kind, name, reach):
    assert reach_of(address, kind, name) is reach


def test_a_workers_own_model_wins_and_gets_neither_the_key_nor_worked_solutions(
    send, client, server, monkeypatch
):
    send("save", address=ADDRESS, api_key=KEY)
    monkeypatch.setenv("STEPMEND_MODEL", server.url.replace("//", "//me:hush@"))
    start_a_worker()
    page = client.get(PAGE).text
    assert ("wins over this page" in page, "hush" in page) == (True, False)
    plan = choosing.wanted_plan()
    assert (plan.api_key, plan.assistant().sends_worked) == ("", False)
    client.post(reverse("preset-model"), {"save": "", "sends_worked": "on"})
    assert choosing.wanted_plan().assistant().sends_worked
    monkeypatch.setenv("STEPMEND_MODEL_SENDS_WORKED", "no")
    assert not choosing.wanted_plan().assistant().sends_worked
    monkeypatch.delenv("STEPMEND_MODEL")  # As for the ordinary workers beside it.
    assert choosing.wanted_plan() is None


def test_none_wins_too(send, client, monkeypatch):
    monkeypatch.setenv("STEPMEND_MODEL", "none")
    start_a_worker()
    send("save", address=ADDRESS)
    assert "no model is used or tested" in send("test")
    assert (choosing.wanted_plan(), trials.claim()) == (None, None)


def test_each_key_goes_only_to_its_own_addresses(send, client, server, monkeypatch):
    with stand_in(lambda _: "7 x 8") as eyes:
        for name, value in {"VISION": eyes.url, "API_KEY": "theirs", "AT_ONCE": "5"}.items():
            monkeypatch.setenv(f"STEPMEND_MODEL_{name}", value)
        start_a_worker()
        page = send("save", address=server.url, api_key=KEY)
        assistant = choosing.wanted_plan().assistant()
        assistant.check()
        assistant.transcribe(b"picture")
    sent = [request["authorization"] for request in (*server.requests, *eyes.requests)]
    assert (sent, assistant.at_once) == ([f"Bearer {KEY}", "Bearer theirs"], 5)
    assert ("STEPMEND_MODEL_AT_ONCE=5" in page, "theirs" in page) == (True, False)


def test_the_variable_is_yes_or_no(server, monkeypatch):
    assert not environment.assistant(server.url).sends_worked
    monkeypatch.setenv("STEPMEND_MODEL_SENDS_WORKED", "yes")
    assert environment.assistant(server.url).sends_worked
    monkeypatch.setenv("STEPMEND_MODEL_SENDS_WORKED", "maybe")
    with pytest.raises(ModelError, match="STEPMEND_MODEL_SENDS_WORKED must be yes or no"):
        environment.assistant(server.url)
