"""A model that says what a test tells it to."""

from correction import Assistant, Problem, correct
from correction.llm.marking import Opinion
from correction.llm.protocol import Reply
from tests.correction.helpers import lines

BAKERY = (
    "A baker makes 15 trays of 12 rolls every day. She keeps 20 rolls a day for her cafe and "
    "sells the rest. How many rolls does she sell in 5 days?"
)
SOLVED = (
    "She makes 15 * 12 = 180 rolls.\nShe sells 180 - 20 = 160 rolls a day.\n"
    "In all she sells 160 * 5 = 800 rolls.\nThe answer is 800."
)
ASTRAY = "Baked: 15 × 12 = 180 | Sold: 180 + 20 = 200 | Five days: 200 × 5 = 1000"
MENDED = "Baked: 15 × 12 = 180 | Sold: 180 - 20 = 160 | Five days: 160 × 5 = 800"
SENTENCE = "The 20 rolls for the cafe are added, where they should be taken away."


def opinion(line, repair="", sentence=""):
    return Opinion(
        line - 1 if line else None, sentence, tuple(filter(None, lines(repair)))
    ).as_reply()


RIGHT = opinion(2, MENDED.partition(" | ")[2], SENTENCE)
NO_MISTAKE = opinion(0)


class Scripted:
    name = "scripted"

    def __init__(self, say, entropy=lambda request: 0.5):
        self.say = say if callable(say) else lambda request: say
        self.entropy = entropy
        self.batches = []

    def complete(self, requests, seconds):
        self.batches.append(list(requests))
        return list(map(self.reply, requests))

    def reply(self, request):
        text = self.say(request)
        return Reply(text, 100, min(len(text.split()), request.max_tokens), self.entropy(request))

    @property
    def requests(self):
        return [request for batch in self.batches for request in batch]


def told(request):
    return "\n".join(message.content for message in request.messages)


def solver(say):
    """It answers only when it is asked to solve the problem by itself."""
    reply = say if callable(say) else lambda request: say
    return Scripted(lambda request: "" if request.shape else reply(request))


def mark(model, working=ASTRAY, key="800", problem=BAKERY, worked=(), **settings):
    asked = Problem(problem, answer=key, reference=worked)
    return correct(asked, lines(working), model=Assistant(model, **settings))
