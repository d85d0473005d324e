// A student's page: its editors, its forms, and leaving it.

import { forgetCopies } from "./draft.js";
import { Editor } from "./editor.js";
import { post, Refusal } from "./server.js";

const UNSAVED = "Some of your work is not saved yet. See the message beside it.";
const NOT_SENT = "There is no connection. Try again in a moment.";
const { page, leaving, stay, idle } = document.body.dataset;
const editors = (within = document) => [...within.querySelectorAll(".editor")].map(({ editor }) => editor);
const flush = async (within) => (await Promise.all(editors(within).map(({ draft }) => draft.flush()))).every(Boolean);

function start(root) {
  for (const element of root.querySelectorAll(".editor")) element.editor ??= new Editor(element);
}
forgetCopies(false);
start(document);

// A problem's part of the page is replaced after each thing that is sent, and until its verdict is in.
let followed;
htmx.onLoad((root) => {
  start(root);
  const isElsewhere = document.activeElement !== document.body && !root.contains(document.activeElement);
  const news = [...root.querySelectorAll("[data-news]")].at(-1);
  if (root.id !== followed || isElsewhere || !news || root.matches("[hx-get]")) return;
  news.tabIndex = -1;
  news.focus();
  document.querySelector("#finish")?.toggleAttribute("hidden", !document.querySelector("[data-kind=first]"));
});

async function send(form, button) {
  const task = form.closest(".task"), body = new FormData(form, button);
  const photo = form.elements.photo;
  if (photo?.files[0]?.size > photo?.dataset.most) throw new Refusal(photo.dataset.tooLarge);
  if (!(await flush(task ?? document))) throw new Refusal(UNSAVED);
  if (form.method === "get") return location.assign(form.action);
  if (form.dataset.send) body.set("text", editors(task)[0].draft.text);
  const { go, refresh } = await post(form.action, body, { seconds: photo ? 180 : 30 });
  if (go) return go === location.pathname ? location.reload() : location.assign(go);
  followed = task.id;
  await flush(task);
  await htmx.ajax("GET", refresh, { source: task, target: task, swap: "outerHTML" });
}

document.addEventListener("submit", async (event) => {
  const form = event.target, alert = form.querySelector(".errorlist");
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  [form.ariaBusy, alert.textContent] = ["true", ""];
  try {
    await send(form, event.submitter);
  } catch (error) {
    alert.textContent = error instanceof Refusal && error.status !== 0 ? error.message : NOT_SENT;
  }
  form.ariaBusy = null;
  if (form.elements.photo) form.elements.photo.value = "";
});
document.addEventListener("change", ({ target }) => target.type === "file" && target.files.length && target.form.requestSubmit());
document.addEventListener("saved", () => {
  for (const alert of document.querySelectorAll("[data-send] > .errorlist")) {
    const isSaved = editors(alert.closest(".task") ?? document).every(({ draft }) => draft.isSaved);
    if (isSaved && alert.textContent === UNSAVED) alert.textContent = "";
  }
});
addEventListener("online", () => flush());

const signOut = document.querySelector("#sign-out");
signOut.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await flush()) && !confirm("Some of your work is not saved. Sign out and lose it?")) return;
  for (const { draft } of editors()) draft.savedText = draft.text;
  forgetCopies(true);
  signOut.submit();
});

addEventListener("beforeunload", (event) => {
  if (idle && document.querySelector(".editor .errorlist:not(:empty)")) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const { draft } of editors()) draft.sendLast();
  if (idle) post(leaving, new URLSearchParams({ page }), { keepalive: true }).catch(() => {});
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (idle) {
  // Work must not stay on the screen of a shared device that has been walked away from.
  let [usedAt, toldAt] = [Date.now(), Date.now()];
  const isIdle = () => Date.now() - usedAt > idle * 1000;
  for (const name of ["pointerdown", "keydown", "scroll"]) {
    addEventListener(name, () => isIdle() || (usedAt = Date.now()), { capture: true, passive: true });
  }
  setInterval(() => {
    if (isIdle()) {
      document.querySelector("main").replaceChildren();
      signOut.submit();
    } else if (usedAt - toldAt > 120_000) {
      toldAt = usedAt;
      post(stay).catch(() => {});
    }
  }, 5000);
}
