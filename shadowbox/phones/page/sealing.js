// Seals this phone's requests and opens the host's replies. ../sealing.py says how it works.

import { chacha20, concat, decrypt, encrypt, x25519 } from "./ciphers.js";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const SHORT_BYTES = 256;
const STORED_AS = "shadowbox_key";

/** @type {(length: number) => Uint8Array} */
const random = (length) => crypto.getRandomValues(new Uint8Array(length));
/** @type {(text: string) => Uint8Array} */
const utf8 = (text) => new TextEncoder().encode(text);
/** @type {(bytes: Uint8Array) => string} */
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

/** Where storage is blocked, the tab's history keeps the key through a reload. */
function ownKey() {
  const key = history.state ? fromBase64(history.state) : random(KEY_BYTES);
  try {
    const stored = fromBase64(localStorage.getItem(STORED_AS) ?? "");
    if (stored.length === KEY_BYTES) return stored;
    localStorage.setItem(STORED_AS, toBase64(key));
  } catch {
    const keep = () => history.replaceState(toBase64(key), "");
    keep();
    addEventListener("hashchange", keep);
  }
  return key;
}

const privateKey = ownKey();
const publicKey = x25519(privateKey);

/** The keys that this phone shares with one host. */
export class Sealer {
  /** @param {Uint8Array} hello */
  constructor(hello) {
    this.hostKey = hello.subarray(0, KEY_BYTES);
    this.epoch = hello.subarray(KEY_BYTES);
    const shared = x25519(privateKey, this.hostKey);
    if (!shared.some(Boolean)) throw new Error("The host's key is a low-order point.");
    const keys = chacha20(shared, 0, new Uint8Array(NONCE_BYTES), new Uint8Array(2 * KEY_BYTES));
    this.requestKey = keys.subarray(0, KEY_BYTES);
    this.replyKey = keys.subarray(KEY_BYTES);
  }

  /** @param {Uint8Array} hello Its epoch is taken, and true returned, only if it is this host's. */
  renew(hello) {
    const isSameHost = this.hostKey.every((byte, at) => byte === hello[at]);
    if (isSameHost) this.epoch = hello.subarray(KEY_BYTES);
    return isSameHost;
  }

  /**
   * @param {"call" | "events"} route
   * @param {object} request
   * @returns The sealed request, and a function that opens its replies in order, or throws.
   */
  seal(route, request) {
    const padded = utf8(" ".repeat(SHORT_BYTES));
    padded.set(utf8(JSON.stringify(request)));
    const nonce = random(NONCE_BYTES);
    const box = encrypt(this.requestKey, nonce, concat(this.epoch, publicKey, utf8(route)), padded);
    let replies = 0;
    const open = (/** @type {Uint8Array} */ reply) => {
      const place = concat(nonce, utf8(`${replies++}`));
      const text = decrypt(this.replyKey, reply.subarray(0, NONCE_BYTES), place, reply.subarray(NONCE_BYTES));
      return JSON.parse(new TextDecoder().decode(text));
    };
    return { sealed: concat(publicKey, nonce, box), open };
  }
}
