// Reading the sections of data that the page holds. data.h describes them.
"use strict";

const NONE = -1;
/** A reference to an object that is not in the page. */
const OUTSIDE = -2;

/** @param {string} name @returns {Uint8Array} */
function readSection(name) {
  const digits = byId(`data-${name}`).textContent ?? "";
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(digits);
  const text = atob(digits),
    bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const utf8 = new TextDecoder("utf-8", {fatal: true, ignoreBOM: true});

/**
 * What is not UTF-8 is spelt as in C: \xE9.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function decodeText(bytes) {
  try {
    return utf8.decode(bytes);
  } catch {
    return Array.from(bytes, byte =>
      byte < 0x80 ? String.fromCharCode(byte) : `\\x${byte.toString(16).toUpperCase()}`,
    ).join("");
  }
}

class Reader {
  /** @param {Uint8Array} bytes @param {number} [at] */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @returns {boolean} */
  hasMore() {
    return this.at < this.bytes.length;
  }

  /** @returns {number} */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * scale;
      if (!(byte & 0x80)) return value;
    }
  }

  /** @returns {number} an object, NONE or OUTSIDE */
  object() {
    const number = this.number();
    return number === 0 ? NONE : number === 1 ? OUTSIDE : number - 2;
  }

  skipBlock() {
    const size = this.number();
    this.at += size;
  }

  /** @returns {Uint8Array} */
  block() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /**
   * A count, then that many.
   * @template T
   * @param {() => T} item
   * @returns {T[]}
   */
  list(item) {
    return Array.from({length: this.number()}, item);
  }
}

/** The table of strings. Each is decoded when it is first asked for. */
class Strings {
  constructor() {
    this.bytes = readSection("strings");
    /** @type {number[]} */
    this.starts = [0];
    /** @type {Map<number, string>} */
    this.decoded = new Map([[0, ""]]);
    for (const reader = new Reader(this.bytes); reader.hasMore(); reader.skipBlock())
      this.starts.push(reader.at);
  }

  /** @param {number} index 0 for no string @returns {string} */
  at(index) {
    let text = this.decoded.get(index);
    if (text === undefined) {
      text = decodeText(new Reader(this.bytes, this.starts[index]).block());
      this.decoded.set(index, text);
    }
    return text;
  }

  /** @param {Reader} reader @returns {string} */
  read(reader) {
    return this.at(reader.number());
  }

  /** @param {Reader} reader @returns {string[]} */
  readWords(reader) {
    const words = [];
    for (let index; (index = reader.number());) words.push(this.at(index));
    return words;
  }
}
