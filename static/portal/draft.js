// One answer's text on its way to the server. Until it arrives, the browser keeps a copy.

import { post } from "./server.js";

const PAUSE = 600, LONGEST_WAIT = 4000, RETRY = 3000;
const { student, idle } = document.body.dataset;
// On a shared device, nothing outlives the tab.
const storage = idle ? sessionStorage : localStorage;

export function forgetCopies(isTheirs) {
  for (const key of Object.keys(storage)) {
    if (key.startsWith("draft:") && key.startsWith(`draft:${student}:`) === isTheirs) storage.removeItem(key);
  }
}

export class Draft {
  /** `listener` has saved(reply, text), refused(refusal) and clashed(otherText). */
  constructor({ name, save, version, text }, listener) {
    Object.assign(this, { url: save, key: `draft:${student}:${name}`, listener, text, savedText: text });
    this.base = this.version = Number(version);
    this.writer = crypto.getRandomValues(new Uint32Array(3)).join("").padEnd(8, "0");
    const kept = JSON.parse(storage.getItem(this.key));
    if (kept && kept.text !== text) Object.assign(this, kept);
    else storage.removeItem(this.key);
  }

  get isSaved() {
    return this.text === this.savedText && !this.clash;
  }

  change(text) {
    this.text = text;
    this.#keep();
    this.dueBy ??= Date.now() + LONGEST_WAIT;
    this.#saveIn(Math.min(PAUSE, this.dueBy - Date.now()));
  }

  /** Resolves to whether everything that is typed has been saved. */
  async flush() {
    while (this.sending) await this.sending;
    while (!this.isSaved && !this.clash) {
      if (!(await (this.sending ??= this.#send().finally(() => (this.sending = null))))) break;
    }
    return this.isSaved;
  }

  /** As the page closes, there is no time to wait for the save before. */
  sendLast() {
    if (!this.isSaved && !this.clash) post(`${this.url}?closing`, this.#body(), { keepalive: true }).catch(() => {});
  }

  settleClash(text) {
    const { version, other } = this.clash;
    Object.assign(this, { clash: null, base: version, version, savedText: text === other ? null : other });
    this.change(text);
  }

  async #send() {
    clearTimeout(this.timer);
    const text = this.text;
    this.dueBy = null;
    try {
      const reply = await post(this.url, this.#body());
      if ("other" in reply) {
        this.clash = reply;
        this.listener.clashed(reply.other);
        return false;
      }
      Object.assign(this, { base: reply.version, version: Math.max(this.version, reply.version), savedText: text });
      this.#keep();
      this.listener.saved(reply, text);
      return true;
    } catch (refusal) {
      this.savedText = null; // It may have arrived all the same.
      this.listener.refused(refusal);
      if (refusal.isPassing) this.#saveIn(RETRY);
      return false;
    }
  }

  #body() {
    this.version += 1;
    this.#keep();
    const { text, base, version, writer } = this;
    return new URLSearchParams({ text, base, version, writer });
  }

  #keep() {
    const { text, base, version, writer } = this;
    if (this.isSaved) storage.removeItem(this.key);
    else storage.setItem(this.key, JSON.stringify({ text, base, version, writer }));
  }

  #saveIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), milliseconds);
  }
}
