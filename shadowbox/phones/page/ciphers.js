// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), which a browser withholds from a page on
// plain HTTP. The names of variables are the RFCs'. BigInt arithmetic is not constant in time.

const P25519 = 2n ** 255n - 19n;
const P1305 = 2n ** 130n - 5n;
const R_MASK = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const TAG_BYTES = 16;
const SIGMA = new TextEncoder().encode("expand 32-byte k");

/** @param {Uint8Array[]} parts */
export function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @type {(bytes: Uint8Array) => DataView} */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @type {(bytes: Uint8Array) => bigint} It is little-endian, and its length is a multiple of 8. */
function toNumber(bytes) {
  const view = viewOf(bytes);
  let number = 0n;
  for (let at = bytes.length - 8; at >= 0; at -= 8) number = (number << 64n) | view.getBigUint64(at, true);
  return number;
}

/** @type {(number: bigint, length: number) => Uint8Array} Higher bytes are dropped. */
function toBytes(number, length) {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at += 8) viewOf(bytes).setBigUint64(at, number >> BigInt(8 * at), true);
  return bytes;
}

/** @type {(scalar: Uint8Array, point?: Uint8Array) => Uint8Array} With no point, it makes a public key. */
export function x25519(scalar, point = toBytes(9n, 32)) {
  const k = (BigInt.asUintN(254, toNumber(scalar)) & ~7n) | (1n << 254n);
  const x1 = BigInt.asUintN(255, toNumber(point));
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (let t = 254n; t >= 0n; t--) {
    const swap = (k >> t) & 1n;
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const a = x2 + z2;
    const b = x2 - z2;
    const aa = (a * a) % P25519;
    const bb = (b * b) % P25519;
    const e = aa - bb;
    const da = ((x3 - z3) * a) % P25519;
    const cb = ((x3 + z3) * b) % P25519;
    x3 = (da + cb) ** 2n % P25519;
    z3 = (x1 * (da - cb) ** 2n) % P25519;
    x2 = (aa * bb) % P25519;
    z2 = (e * (aa + 121665n * e)) % P25519;
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  // Multiplying by z2 to the power p - 2 divides by z2.
  for (let power = P25519 - 2n; power > 0n; power >>= 1n) {
    if (power & 1n) x2 = (x2 * z2) % P25519;
    z2 = (z2 * z2) % P25519;
  }
  return toBytes((x2 + P25519) % P25519, 32);
}

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

/** @type {(key: Uint8Array, counter: number, nonce: Uint8Array, text: Uint8Array) => Uint8Array} */
export function chacha20(key, counter, nonce, text) {
  const start = viewOf(concat(SIGMA, key, new Uint8Array(4), nonce));
  const state = new Int32Array(16).map((_, word) => start.getInt32(4 * word, true));
  const stream = new DataView(new ArrayBuffer(text.length + 64));
  for (let at = 0; at < text.length; at += 64) {
    state[12] = counter + at / 64;
    const x = state.slice();
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + ((i + 1) % 4), 8 + ((i + 2) % 4), 12 + ((i + 3) % 4));
    }
    for (let word = 0; word < 16; word++) stream.setInt32(at + 4 * word, x[word] + state[word], true);
  }
  return text.map((byte, at) => byte ^ stream.getUint8(at));
}

/** @type {(bytes: Uint8Array) => Uint8Array} */
const padding = (bytes) => new Uint8Array(-bytes.length & 15);

/** @type {(key: Uint8Array, nonce: Uint8Array, aad: Uint8Array, ciphertext: Uint8Array) => Uint8Array} */
function poly1305Tag(key, nonce, aad, ciphertext) {
  const oneTimeKey = chacha20(key, 0, nonce, new Uint8Array(32));
  const r = toNumber(oneTimeKey.subarray(0, 16)) & R_MASK;
  const lengths = [aad, ciphertext].map((part) => toBytes(BigInt(part.length), 8));
  const data = viewOf(concat(aad, padding(aad), ciphertext, padding(ciphertext), ...lengths));
  let sum = 0n;
  for (let at = 0; at < data.byteLength; at += 16) {
    const block = (1n << 128n) | (data.getBigUint64(at + 8, true) << 64n) | data.getBigUint64(at, true);
    sum = ((sum + block) * r) % P1305;
  }
  return toBytes(sum + toNumber(oneTimeKey.subarray(16)), TAG_BYTES);
}

/** @type {(key: Uint8Array, nonce: Uint8Array, aad: Uint8Array, text: Uint8Array) => Uint8Array} */
export function encrypt(key, nonce, aad, text) {
  const ciphertext = chacha20(key, 1, nonce, text);
  return concat(ciphertext, poly1305Tag(key, nonce, aad, ciphertext));
}

/** @type {typeof encrypt} It throws if the tag is wrong. */
export function decrypt(key, nonce, aad, box) {
  const [ciphertext, tag] = [box.subarray(0, -TAG_BYTES), box.subarray(-TAG_BYTES)];
  const difference = poly1305Tag(key, nonce, aad, ciphertext).reduce((sum, byte, at) => sum | (byte ^ tag[at]), 0);
  if (difference || tag.length < TAG_BYTES) throw new Error("The seal is broken.");
  return chacha20(key, 1, nonce, ciphertext);
}
