// One script at a time. The next is shown at once, while what was decided is sent behind it, in order.

import { listen, showWholePage } from "./keys.js";
import { movePin, pinAtPointer, setPin } from "./pins.js";

const $ = (selector) => document.querySelector(selector);
const figures = [...document.querySelectorAll("#pictures figure")];
const panelOf = (figure) => $(`#panel-${figure.dataset.work}`);
const isDone = (figure) => figure.unsent > 0 || "done" in (panelOf(figure)?.dataset ?? { done: "" });
const storedPin = (figure) => (panelOf(figure)?.dataset.pin ? panelOf(figure).dataset.pin.split(" ").map(Number) : null);
const NOT_SENT = "Not saved: Stepmend could not be reached, or you have been signed out. Try again, or reload the page.";
let current, unsent = 0, queue = Promise.resolve(), poll;

function show(figure) {
  current = figure;
  for (const each of figures) {
    each.hidden = each !== figure;
    if (panelOf(each)) panelOf(each).hidden = each !== figure;
  }
  $("#finished").hidden = Boolean(figure);
  const left = figures.filter((each) => !isDone(each));
  $("#left").textContent = left.length ? `${left.length} left` : "All marked";
  history.replaceState(null, "", figure ? `?at=${figure.dataset.work}` : location.pathname);
  const at = figures.indexOf(figure), coming = [figure, ...after(figure).filter((each) => !isDone(each)).slice(0, 4)];
  for (const each of [...coming, figures[at + 1], figures.at(Math.max(at, 0) - 1)]) {
    const image = each?.querySelector("img");
    if (image && !image.src) Object.assign(image, { src: image.dataset.src }).decode().catch(() => {});
  }
}

function after(figure) {
  const at = figures.indexOf(figure);
  return [...figures.slice(at + 1), ...figures.slice(0, Math.max(at, 0))];
}

/** A panel that is being filled in stays as it is, with the token of what it showed. */
function refresh(html, { refused } = {}) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  $("#undo").elements.action.value = fresh.dataset.undo;
  for (const part of [...fresh.children]) {
    const old = document.getElementById(part.id);
    if (!old) continue;
    if (part.id === "used" ? old.querySelector("details[open] [data-edited]") : old.querySelector("[data-edited]")) {
      if (old === refused) {
        Object.assign(old.dataset, part.dataset);
        old.querySelector(".finding").replaceWith(part.querySelector(".finding"));
        typesetWithin(old.querySelector(".finding"));
      }
    } else if (part.outerHTML !== old.served && !old.contains(document.activeElement.closest("input, textarea, select"))) {
      part.served = part.outerHTML;
      old.replaceWith(part);
      typesetWithin(part);
    }
  }
  for (const figure of figures) if (!figure.isPinMoved) setPin(figure, storedPin(figure));
  show(current);
  pollIfAwaited();
}

function pollIfAwaited() {
  clearTimeout(poll);
  const isTyped = $(".panel[data-awaited] .finding.waiting");
  if ($(".panel[data-awaited]")) poll = setTimeout(() => send(new FormData()), isTyped ? 300 : 3000);
}

function send(body, figure, form) {
  unsent += 1;
  body.set("csrfmiddlewaretoken", $("#undo").elements.csrfmiddlewaretoken.value);
  queue = queue.then(async () => {
    const reply = await fetch(location.pathname, { method: "POST", body }).then((x) => x.json()).catch(() => ({ trouble: NOT_SENT }));
    unsent -= 1;
    if (figure) figure.unsent = Math.max((figure.unsent ?? 0) - 1, 0);
    if (reply.trouble && body.has("do")) {
      $("#trouble").textContent = reply.trouble;
      if (figure) current = figure;
    } else if (form) {
      for (const each of (form.closest(".panel") ?? form.parentElement).querySelectorAll("[data-edited]")) delete each.dataset.edited;
      if (figure && body.get("do") !== "type") figure.isPinMoved = false;
    }
    if (reply.html) refresh(reply.html, { refused: reply.trouble && figure && panelOf(figure) });
    else show(current);
  });
}

function act(form, action, extra = {}) {
  const body = new FormData(form), figure = action === "change" ? null : current;
  const [x, y] = figure?.pin ?? ["", ""];
  const own = figure ? { seen: panelOf(figure).dataset.seen, x, y } : {};
  for (const [name, value] of Object.entries({ do: action, ...own, ...extra })) body.set(name, value);
  $("#trouble").textContent = "";
  document.activeElement.blur();
  send(body, figure, form);
  if (!figure || action === "type") return;
  figure.unsent = (figure.unsent ?? 0) + 1;
  show(after(figure).find((each) => !isDone(each)));
}

function use(number) {
  const meaning = $(`#mistake-${number}`)?.dataset.seen;
  if (current) act(panelOf(current).querySelector(".ruling"), "use", { mistake: number, ...(meaning && !unsent && { meaning }) });
}

$("#rest").addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target, event.submitter?.dataset.do ?? event.target.dataset.do);
});
$("#rest").addEventListener("input", ({ target }) => {
  target.dataset.edited = "";
  if (target.name.startsWith("point-")) target.form.elements.marks.value = ""; // The points now give the mark.
});
$("#rest").addEventListener("keydown", (event) => {
  // In the working, Enter is the next line. Everywhere else it sends the form.
  const { key, target, shiftKey, ctrlKey, metaKey } = event;
  if (key !== "Enter" || target.localName !== "textarea") return;
  if (ctrlKey || metaKey || (target.name !== "working" && !shiftKey)) {
    event.preventDefault();
    target.form.requestSubmit();
  }
});
$("#rest").addEventListener("click", (event) => {
  const target = event.target.closest("button, .pinned");
  if (target?.matches(".pinned, .unpin")) {
    if (target.matches(".unpin")) setPin(current, null);
    else pinAtPointer(current, event);
    current.isPinMoved = true;
  } else if (target?.matches(".whole")) showWholePage(current);
  else if (target?.matches(".use")) use(target.value);
  else if (target?.dataset.step) {
    const at = (current ? figures.indexOf(current) : figures.length) + Number(target.dataset.step);
    show(figures[Math.max(at, 0)] ?? figures.find((each) => !isDone(each)));
  }
  if (event.detail) target?.blur(); // Or Enter would press it again.
});

// Nothing leaves the page before what was decided has been stored.
async function whenSent(event, go) {
  if (!unsent) return;
  event.preventDefault();
  while (unsent) await queue;
  if (!$("#trouble").textContent) go();
}
$("#undo").addEventListener("submit", (event) => whenSent(event, () => event.target.submit()));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.id === "hide-names" && current) link.search += `&at=${current.dataset.work}`;
  if (link) whenSent(event, () => location.assign(link.href));
});
addEventListener("beforeunload", (event) => figures.some((each) => each.unsent > 0) && event.preventDefault());

listen((key, event) => {
  const number = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
  if (number && !key.startsWith("arrow")) use(number);
  else if (current && (key === "arrowdown" || key === "arrowup")) {
    movePin(current, key === "arrowdown" ? 1 : -1);
    current.isPinMoved = true;
  } else return false;
  return true;
}, () => current);

for (const figure of figures) setPin(figure, storedPin(figure));
const asked = new URLSearchParams(location.search).get("at");
show(figures.find((each) => each.dataset.work === asked) ?? figures.find((each) => !isDone(each)));
pollIfAwaited();
