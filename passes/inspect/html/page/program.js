// The program. An object is its number in a walk that puts owners first, so all that it owns lies
// between it and its `end`, and nothing here recurses.
"use strict";

/** As html_role in data.h. */
const Role = Object.freeze({
  OTHER: 0,
  TYPE: 1,
  SYMBOL: 2,
  FILE: 3,
  DEFINITIONS: 4,
  PROCEDURE: 5,
  DEFINITION: 6,
  CODE_LIST: 7,
  NODE: 8,
  LOOP: 9,
  STATEMENT: 10,
  INSTRUCTION: 11,
  ANNOTE: 12,
  OTHER_CODE: 13,
});

/**
 * @typedef {{name: string, doc: string, kind: string, isList: boolean, isPlace: boolean,
 *            values: string[]}} Field
 * @typedef {{name: string, tag: string, dialect: string, doc: string, genericOf: string,
 *            role: number, properties: string[], fields: Field[]}} Class
 * @typedef {{verdict: string, reason: string}} Verdict
 * @typedef {{file: string, line: number, column: number}} Place
 * @typedef {{id: number, field: number}} Referrer
 */

class Program {
  constructor() {
    this.strings = new Strings();
    /** @type {Class[]} */
    this.classes = [];
    for (const reader = new Reader(readSection("classes")); reader.hasMore();)
      this.classes.push(this.readClass(reader));

    this.bytes = readSection("objects");
    const reader = new Reader(this.bytes);
    this.count = reader.number();
    const column = () => new Uint32Array(this.count);
    this.classIndex = column();
    this.owner = new Int32Array(this.count).fill(NONE);
    /** The field of its owner that holds it. */
    this.slot = column();
    this.depth = column();
    this.end = column();
    /** A string's index, or 0 if it has no position of its own. */
    this.file = column();
    this.line = column();
    this.column = column();
    this.bricksAt = column();
    this.textIndex = column();
    this.readHeads(reader);

    /** @type {Map<number, Verdict>} */
    this.verdicts = new Map();
    /** @type {Map<number, Uint8Array>} by procedure */
    this.graphs = new Map();
    this.readCode();
    /** @type {{last: Int32Array, links: number[]} | null} */
    this.backLinks = null;

    const state = new Reader(readSection("state"));
    this.isSound = state.number() > 0;
    this.wasJudged = state.number() > 0;
    this.fault = this.strings.read(state);
    /** @type {number[]} the definitions that were asked for, if not all were */
    this.only = [];
    while (state.hasMore()) this.only.push(state.object());
  }

  /** @param {Reader} reader @returns {Class} */
  readClass(reader) {
    const text = () => this.strings.read(reader),
      words = () => this.strings.readWords(reader);
    return {
      name: text(),
      tag: text(),
      dialect: text(),
      doc: text(),
      genericOf: text(),
      role: reader.number(),
      properties: words(),
      fields: reader.list(() => {
        const name = text(),
          doc = text(),
          kind = text(),
          flags = reader.number();
        return {
          name,
          doc,
          kind,
          isList: (flags & 1) > 0,
          isPlace: (flags & 2) > 0,
          values: words(),
        };
      }),
    };
  }

  /** @param {Reader} reader */
  readHeads(reader) {
    for (let id = 0, line = 0; id < this.count; id++) {
      this.classIndex[id] = reader.number();
      if (id > 0) {
        this.owner[id] = id - reader.number();
        this.slot[id] = reader.number();
        this.depth[id] = this.depth[this.owner[id]] + 1;
      }
      if ((this.file[id] = reader.number())) {
        const step = reader.number();
        this.line[id] = line += step % 2 ? -(step + 1) / 2 : step / 2;
        this.column[id] = reader.number();
      }
      this.bricksAt[id] = reader.at;
      reader.skipBlock();
    }
    for (let id = this.count - 1; id >= 0; id--) {
      this.end[id] ||= id + 1;
      if (id > 0) this.end[this.owner[id]] ||= this.end[id];
    }
  }

  readCode() {
    for (let reader = new Reader(readSection("texts")), id = 0; reader.hasMore();)
      this.textIndex[(id += reader.number())] = reader.number();
    for (const reader = new Reader(readSection("graphs")); reader.hasMore();)
      this.graphs.set(reader.object(), reader.block());
    for (const reader = new Reader(readSection("verdicts")); reader.hasMore();)
      this.verdicts.set(reader.object(), {
        verdict: this.strings.read(reader),
        reason: this.strings.read(reader),
      });
  }

  /** @param {number} id @returns {Class} */
  classOf(id) {
    return this.classes[this.classIndex[id]];
  }

  /** @param {number} id @returns {number} */
  role(id) {
    return this.classOf(id).role;
  }

  /** @param {number} id not the root @returns {Field} the field of its owner that holds it */
  holder(id) {
    return this.classOf(this.owner[id]).fields[this.slot[id]];
  }

  /** @param {number} id @returns {number[]} */
  children(id) {
    const children = [];
    for (let child = id + 1; child < this.end[id]; child = this.end[child]) children.push(child);
    return children;
  }

  /**
   * @param {number} id @param {(id: number) => boolean} test
   * @returns {number} the object or its nearest owner that passes the test, or NONE
   */
  enclosing(id, test) {
    while (id !== NONE && !test(id)) id = this.owner[id];
    return id;
  }

  /** @param {number} id @returns {Place | null} its own position, or its nearest owner's */
  place(id) {
    const at = this.enclosing(id, each => this.line[each] > 0);
    return at === NONE
      ? null
      : {file: this.strings.at(this.file[at]), line: this.line[at], column: this.column[at]};
  }

  /** @param {number} id @returns {string} as its language prints it, if the page has that */
  text(id) {
    return this.strings.at(this.textIndex[id]);
  }

  /**
   * Visits all but its children and its position. A brick is an object, a small number or the index
   * of a string, by the kind of its field.
   * @param {number} id @param {(field: Field, brick: number, slot: number) => void} visit
   */
  eachBrick(id, visit) {
    const reader = new Reader(this.bytes, this.bricksAt[id]),
      {fields} = this.classOf(id);
    reader.number();
    for (let slot = 0; slot < fields.length; slot++) {
      const field = fields[slot];
      if (field.kind === "own" || field.isPlace) continue;
      for (let left = field.isList ? reader.number() : 1; left > 0; left--)
        visit(field, field.kind === "ref" ? reader.object() : reader.number(), slot);
    }
  }

  /** @param {number} id @param {string} name @param {string} kind @returns {number} or NONE */
  brick(id, name, kind) {
    let found = NONE;
    this.eachBrick(id, (field, brick) => {
      if (field.name === name && field.kind === kind) found = brick;
    });
    return found;
  }

  /** @param {number} id @returns {boolean} whether it is a procedure's or a variable's */
  isDefinition(id) {
    return this.role(id) === Role.PROCEDURE || this.role(id) === Role.DEFINITION;
  }

  /** @param {number} id @returns {boolean} whether a system header or the compiler declared it */
  isSystem(id) {
    const role = this.role(id);
    if (
      role !== Role.SYMBOL &&
      role !== Role.TYPE &&
      (id === 0 || this.role(this.owner[id]) !== Role.DEFINITIONS)
    )
      return false;
    let found = false;
    this.eachBrick(id, ({name, kind, values}, brick) => {
      found ||=
        name === "is_system"
          ? kind === "boolean" && brick > 0
          : name === "origin" && (values[brick] === "system" || values[brick] === "builtin");
    });
    return found;
  }

  /** @param {number} id @returns {string} a definition has the name of its symbol */
  name(id) {
    const named = this.isDefinition(id) ? this.brick(id, "symbol", "ref") : id;
    return named < 0 ? "" : this.strings.at(Math.max(0, this.brick(named, "name", "string")));
  }

  /** @param {number} id @returns {Referrer[]} */
  referrers(id) {
    const {last, links} = (this.backLinks ??= this.linkBack()),
      found = [];
    for (let at = last[id]; at !== NONE; at = links[at + 2])
      found.push({id: links[at], field: links[at + 1]});
    return found.reverse();
  }

  /** A link is a referrer, its field, and the previous link to the same target. */
  linkBack() {
    const last = new Int32Array(this.count).fill(NONE),
      links = /** @type {number[]} */ ([]);
    for (let id = 0; id < this.count; id++) {
      this.eachBrick(id, (field, target, slot) => {
        if (field.kind !== "ref" || target < 0) return;
        links.push(id, slot, last[target]);
        last[target] = links.length - 3;
      });
    }
    return {last, links};
  }
}
