// The link to the host: a stream of screens comes in, and requests go out.
//
// A locked phone's stream can end with no error, so the stream is replaced whenever the page comes
// back into view, and whenever the host's pings stop.

/** @import { Answer, HostScreen, Trouble } from "./types.js" */

const SILENCE_MS = 5000;
const RETRY_MS = 1000;
const GONE_MS = 20000;
const REQUEST_MS = 2500;
const REFUSALS = [401, 403, 404];

export class ScreenStream {
  /**
   * @param {(screen: HostScreen) => void} onScreen
   * @param {(trouble: Trouble) => void} onTrouble
   */
  constructor(onScreen, onTrouble) {
    this.onScreen = onScreen;
    this.onTrouble = onTrouble;
    /** @type {EventSource | null} */
    this.source = null;
    /** @type {number | null} */
    this.lostAt = null;
    this.timeout = 0;
  }

  open() {
    this.close();
    const source = (this.source = new EventSource("events"));
    source.addEventListener("ping", () => this.expectMore());
    source.addEventListener("message", (event) => {
      this.lostAt = null;
      this.expectMore();
      this.onScreen(JSON.parse(event.data));
    });
    source.addEventListener("error", async () => {
      this.close();
      const refused = await isRefused();
      if (this.source !== source) return;
      // The host caps wrong tries, so a refused phone does not try again by itself.
      if (refused) this.onTrouble("refused");
      else this.retry();
    });
    this.expectMore();
  }

  close() {
    this.source?.close();
    clearTimeout(this.timeout);
  }

  expectMore() {
    clearTimeout(this.timeout);
    this.timeout = setTimeout(() => this.retry(), SILENCE_MS);
  }

  retry() {
    this.close();
    this.lostAt ??= Date.now();
    this.onTrouble(Date.now() - this.lostAt < GONE_MS ? "reconnecting" : "gone");
    this.timeout = setTimeout(() => this.open(), RETRY_MS);
  }
}

/** EventSource does not say why it failed, so this asks again and reads the status. */
async function isRefused() {
  try {
    const response = await fetch("events", { signal: timeLimit() });
    await response.body?.cancel();
    return REFUSALS.includes(response.status);
  } catch {
    return false;
  }
}

/** Safari has AbortSignal.timeout only from version 16. */
function timeLimit() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), REQUEST_MS);
  return controller.signal;
}

/**
 * @param {"join" | "claim" | "tap"} path
 * @param {object} message
 * @param {number} tries
 * @returns {Promise<Answer | null>} The host's answer, or null if none came.
 */
export async function post(path, message, tries = 1) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(message),
      signal: timeLimit(),
    });
    return await response.json();
  } catch {
    return tries > 1 ? post(path, message, tries - 1) : null;
  }
}
