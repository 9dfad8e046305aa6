// The link to the host: a stream of screens comes in, and requests go out. Both are sealed.
//
// A locked phone's stream can end with no error, so the stream is replaced whenever the page comes
// back into view, and whenever the host's pings stop. A browser holds only six connections to one
// host, so only the newest tab that is in view has a stream.

/** @import { Answer, HostScreen, Trouble } from "./types.js" */
import { Sealer, fromBase64, toBase64 } from "./sealing.js";

const SILENCE_MS = 5000;
const RETRY_MS = 1000;
const GONE_MS = 20000;
const REQUEST_MS = 2500;
// The host answers a repeated tap, join or claim as it did the first, so each is safe to send again.
const TRIES = 3;
const LONGEST_CODE = 16;

/** @type {Sealer | null} */
let sealer = null;

/** A browser never sends the fragment, so the code leaves the phone only inside a seal. */
export function invitationCode() {
  return location.hash.replace(/%20|[^a-z0-9]/gi, "").slice(0, LONGEST_CODE);
}

/** The page keeps to the first host that it met, until its owner gives it a code. */
export function forgetHost() {
  sealer = null;
}

/** Returns null if another host answers at this address. */
async function greet() {
  const hello = await fetchBytes("hello");
  sealer ??= new Sealer(hello);
  return sealer.renew(hello) ? sealer : null;
}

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
    this.closings = 0;
    try {
      this.otherTabs = new BroadcastChannel("shadowbox");
      this.otherTabs.onmessage = () => {
        this.close();
        onTrouble("another_tab");
      };
    } catch {
      // A browser that blocks this still closes the stream of a tab that is out of view.
    }
  }

  /** Listen in this tab, and in no other. */
  takeOver() {
    this.otherTabs?.postMessage("taken");
    this.lostAt = null;
    this.open();
  }

  async open() {
    this.close();
    const closings = this.closings;
    const host = await greet().catch(() => undefined);
    if (closings !== this.closings) return;
    if (host) {
      this.listen(host);
      return;
    }
    // Another host's hello may be a forgery, so the page keeps trying for its own.
    this.retry(host === null ? "another_host" : undefined);
  }

  /** @param {Sealer} host */
  listen(host) {
    const { sealed, open } = host.seal("events", { code: invitationCode() });
    this.source = new EventSource(`events?sealed=${encodeURIComponent(toBase64(sealed))}`);
    this.source.addEventListener("error", () => this.retry());
    this.source.addEventListener("message", (event) => {
      let screen;
      try {
        screen = open(fromBase64(event.data));
      } catch {
        this.retry();
        return;
      }
      this.lostAt = null;
      this.expectMore();
      // The host caps wrong codes, so a refused phone does not try again by itself.
      if (screen?.step === "code") this.close();
      if (screen) this.onScreen(screen); // A ping has none.
    });
    this.expectMore();
  }

  close() {
    this.closings++;
    this.source?.close();
    clearTimeout(this.timeout);
  }

  expectMore() {
    clearTimeout(this.timeout);
    this.timeout = setTimeout(() => this.retry(), SILENCE_MS);
  }

  /** @param {Trouble} [trouble] */
  retry(trouble) {
    this.close();
    this.lostAt ??= Date.now();
    this.onTrouble(trouble ?? (Date.now() - this.lostAt < GONE_MS ? "reconnecting" : "gone"));
    this.timeout = setTimeout(() => this.open(), RETRY_MS);
  }
}

/** @type {(path: string, options?: RequestInit) => Promise<Uint8Array>} */
async function fetchBytes(path, options) {
  const controller = new AbortController(); // Safari has AbortSignal.timeout only from version 16.
  setTimeout(() => controller.abort(), REQUEST_MS);
  const response = await fetch(path, { ...options, credentials: "omit", signal: controller.signal });
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {{type: "join" | "claim" | "withdraw" | "tap", [field: string]: unknown}} message
 * @returns {Promise<Answer | null>} The host's answer, or null if none came.
 */
export async function call(message) {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      const host = tries ? await greet() : sealer;
      if (!host) continue;
      const { sealed, open } = host.seal("call", { code: invitationCode(), message });
      return open(await fetchBytes("call", { method: "POST", body: new Uint8Array(sealed) }));
    } catch {
      // The host may have started a new epoch, which the next try asks for.
    }
  }
  return null;
}
