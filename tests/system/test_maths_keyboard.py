"""Whatever the keys of the mathematics keyboard write is read as it stands, or shown as unread."""

import math
import random
import re
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from correction import Legibility, Problem, Verdict, correct, read_back

STATIC = Path(__file__).parents[2] / "static"
PAGE = b"""<!doctype html><html lang="en"><title>Keyboard</title><link rel="icon" href="icon.svg">
<script src="vendor/katex/katex.min.js"></script><main><h1>Keyboard</h1></main>"""
MOUNT = """async () => {
  const { mathField, latexOf } = await import("/portal/maths_keyboard.js");
  const field = await mathField("x^2");
  Object.assign(window, { field, written: () => latexOf(field), changes: 0 });
  field.ariaLabel = "Line 1";
  field.addEventListener("change", () => changes++);
  document.querySelector("main").append(field);
  field.focus();
}"""
KEYS = ".MLK__row > [aria-label]"
# Events, and not clicks, which would take a minute.
PRESS = f"""lines => lines.map((names) => {{
  field.value = "";
  for (const name of names) {{
    const key = document.querySelector(`{KEYS}[aria-label="${{name}}"]`);
    for (const type of ["pointerdown", "pointerup"])
      key.dispatchEvent(new PointerEvent(type, {{ bubbles: true }}));
  }}
  return written();
}})"""
RENDER = "all => all.forEach((latex) => katex.renderToString(latex, { strict: 'ignore' }))"
LEAVING = {"hide the keyboard", "new line"}


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.path != "/":
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        policy = "default-src 'self'; style-src 'self' 'unsafe-inline'"
        self.send_header("Content-Security-Policy", policy)
        self.end_headers()
        self.wfile.write(PAGE)


@pytest.fixture
def keyboard(page):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=STATIC)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            page.set_viewport_size({"width": 360, "height": 640})
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            page.evaluate(MOUNT)
            page.wait_for_selector(".ML__keyboard.is-visible")
            yield page
        finally:
            server.shutdown()


def key_names(page):
    return sorted(set(page.locator(KEYS).evaluate_all("keys => keys.map(k => k.ariaLabel)")))


def jumbles(rng, keys, count):
    """Mostly digits and moves, or hardly any would be readable."""
    common = [*"0123456789xy", "right", "right", "equals", "plus", "minus", "space"]
    pools = [common, [key for key in keys if len(key) > 1 and "capital" not in key], keys]
    return [
        [rng.choice(pool) for pool in rng.choices(pools, (6, 3, 1), k=rng.randint(2, 8))]
        for _ in range(count)
    ]


def ink(latex):
    """The digits, letters and signs that LaTeX shows, in no order."""
    latex = re.sub(r"\\(sin|cos|tan)\^\{-1\}", r"arc\1", latex)
    latex = re.sub(
        r"\\(?:left|right|text|operatorname|math(?:open|close)|[lr]brack|frac)", "", latex
    )
    latex = re.sub(r"\\(?:circ|degree|prime|pounds)", "", latex)
    return Counter(re.findall(r"[A-Za-z\d+=<>!:|%-]", latex))


def calculation(rng, depth):
    """The keys for a calculation, and its value. Only a sum or a product needs brackets."""
    a, b, c = rng.randint(2, 9), rng.randint(10, 40), rng.randint(2, 3)
    if not depth:
        return rng.choice([
            ([*str(a)], a), ([*str(b)], b), ([*str(a), "point", *str(b)], a + b / 100),
            ([str(a), "squared"], a * a), ([str(a), "pi"], a * math.pi),
            ([str(a), "e", "minus", str(c)], a * math.e - c),
            ([str(c), "power", "minus", str(c), "right"], c**-c),
            ([str(a), "fraction after a whole number", "1", "right", str(c), "right"], a + 1 / c),
            ([str(c), "square root", str(a), "right"], c * a**0.5),
            (["square root", str(a), "right", "squared"], a),
            (["any root", "4", "right", *str(b), "right"], b**0.25),
            (["sine", *str(b), "degrees", "close bracket"], math.sin(math.radians(b))),
            (["logarithm to a base", str(c), "right", *str(b)], math.log(b, c)),
            ([str(c), "factorial"], math.factorial(c)),
        ])  # fmt: skip
    (left, x), (right, y) = calculation(rng, depth - 1), calculation(rng, rng.randrange(depth))
    one, two = (["open bracket", *keys, "close bracket"] for keys in (left, right))
    return rng.choice([
        ([*left, "plus", *right], x + y), ([*left, "minus", *two], x - y),
        ([*one, "times", *two], x * y), ([*one, *two], x * y), ([str(a), *one], a * x),
        ([*one, "divided by", str(a)], x / a), ([*one, "squared"], x * x),
        (["fraction after a whole number", *left, "right", *str(b), "right"], x / b),
        (["modulus", *left, "minus", *two, "right"], abs(x - y)),
        (["square root", "modulus", *left, "right", "right"], abs(x) ** 0.5),
    ])  # fmt: skip


def verdict(latex, value):
    line = rf"$0+{latex}\approx{value:.3f}$"
    return correct(Problem("Show a calculation."), [line], is_confirmed=True).steps[0].verdict


def test_nothing_that_the_keys_write_is_misread(keyboard):
    rng, keys = random.Random(1), sorted(set(key_names(keyboard)) - LEAVING)
    lines = [["2", key, "3"] for key in keys] + jumbles(rng, keys, 40)
    typed = [latex for latex in keyboard.evaluate(PRESS, lines) if latex]
    shown = [read_back("", [f"${latex}$"])[0] for latex in typed]
    keyboard.evaluate(
        RENDER, [piece.latex for each in shown for piece in each.pieces if piece.latex]
    )
    for latex, each in zip(typed, shown, strict=True):
        if each.legibility is not Legibility.UNREAD:
            assert ink(" ".join(piece.latex or piece.text for piece in each.pieces)) == ink(latex)

    calculations = [calculation(rng, rng.randint(0, 2)) for _ in range(15)]
    typed = keyboard.evaluate(PRESS, [names for names, _ in calculations])
    for latex, (_, value) in zip(typed, calculations, strict=True):
        assert verdict(latex, value) is Verdict.RIGHT, latex
        assert verdict(latex, abs(value) * 1.5 + 1) is Verdict.WRONG, latex


def test_it_serves_a_phone_a_screen_reader_and_a_real_keyboard(keyboard):
    assert keyboard.evaluate("written()") == "x^{2}"
    assert Axe().run(keyboard).response["violations"] == []
    edges = "keys => keys.map(key => key.getBoundingClientRect()).map(b => [b.left, b.right])"
    keyboard.get_by_role("button", name="abc", exact=True).click()
    assert all(0 <= a <= b <= 360 for a, b in keyboard.locator(KEYS).evaluate_all(edges))
    for typed, latex in {
        "2^10+x^2=1/2 or <=": r"2^{10}+x^{2}=\frac{1}{2}\ or\ \le",
        r"2e3+|x|\foo": r"2e3+\left|x\right|\backslash foo",
    }.items():
        keyboard.evaluate("field.value = ''")
        keyboard.keyboard.type(typed)
        assert keyboard.evaluate("written()") == latex

    keyboard.keyboard.press("Enter")
    keyboard.get_by_role("button", name="new line").click()
    keyboard.get_by_role("heading").click()
    keyboard.wait_for_function("() => !mathVirtualKeyboard.visible")
    assert keyboard.evaluate("changes") == 2
