// Talking to Stepmend, as the student whose page this is.

const OFFLINE = "There is no connection. Your work is kept here, and will be saved when it is back.";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may work later. */
  get isPassing() {
    return [0, 401, 403, 429].includes(this.status) || this.status >= 500;
  }
}

export async function post(url, body, { seconds = 20, keepalive = false } = {}) {
  const token = document.cookie.match(/(?:^|; )stepmend_csrf=(\w+)/)?.[1] ?? "";
  const headers = { "X-CSRFToken": token, "X-Student": document.body.dataset.student };
  let response, said;
  try {
    const signal = AbortSignal.timeout(seconds * 1000);
    response = await fetch(url, { method: "POST", body, headers, keepalive, signal });
    said = await response.text();
  } catch {
    throw new Refusal(OFFLINE, 0);
  }
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status === 204) return {};
  if (response.ok && type.includes("json")) return JSON.parse(said);
  if (response.ok) throw new Refusal(OFFLINE, 0); // A Wi-Fi network's own sign-in page.
  const other = response.status === 413 ? "That is too large to send." : OFFLINE;
  throw new Refusal(type.startsWith("text/plain") ? said : other, response.status);
}
