// What the source pane can show: a file of the user's, or code printed from the IR. Both turn rows
// into objects and objects into rows.
"use strict";

const DEEPEST_INDENT = 40;

class FileSheet {
  /** @param {Program} program @param {Places} places @param {SourceFile} file */
  constructor(program, places, file) {
    this.program = program;
    this.places = places;
    this.file = file.index;
    this.text = new SourceText(file.path, file.bytes);
    this.count = this.text.lineCount;
    /** By line, its first object; by object, the next on its line. 0 is none. */
    this.firstOn = new Uint32Array(this.count + 1);
    this.nextOn = new Uint32Array(program.count);
    for (let id = program.count - 1; id > 0; id--) {
      if (!this.holds(id) || program.role(id) === Role.FILE) continue;
      this.nextOn[id] = this.firstOn[places.line[id]];
      this.firstOn[places.line[id]] = id;
    }
    this.loopAround = this.findLoops();
    /** Where the chosen object is, and the first and last of what it owns. */
    this.marks = {at: 0, from: 0, to: 0};
  }

  /** @param {number} id @returns {boolean} */
  holds(id) {
    const {file, line} = this.places;
    return file[id] === this.file && line[id] > 0 && line[id] <= this.count;
  }

  /** @param {number} line @param {number} column @returns {number} which sorts as places do */
  key(line, column) {
    return line * (LONGEST_LINE + 2) + Math.min(column, LONGEST_LINE + 1);
  }

  /** @returns {Uint32Array} by line, the innermost loop with a verdict */
  findLoops() {
    const {program} = this, around = new Uint32Array(this.count + 1);
    const lastLine = this.places.line.map((line, id) => this.holds(id) ? line : 0);
    for (let id = program.count - 1; id > 0; id--)
      lastLine[program.owner[id]] = Math.max(lastLine[program.owner[id]], lastLine[id]);
    for (let line = 1, open = /** @type {number[]} */ ([]); line <= this.count; line++) {
      for (let id = this.firstOn[line]; id; id = this.nextOn[id])
        if (program.verdicts.has(id)) open.push(id);
      while (open.length > 0 && lastLine[open[open.length - 1]] < line) open.pop();
      around[line] = open.at(-1) ?? 0;
    }
    return around;
  }

  /** @param {number} row @returns {number[]} owners first, with code before symbols and types */
  objectsOn(row) {
    const code = [], others = [];
    for (let id = this.firstOn[row + 1]; id; id = this.nextOn[id]) {
      const role = this.program.role(id);
      if (role >= Role.PROCEDURE && role !== Role.CODE_LIST) code.push(id);
      else others.push(id);
    }
    return code.concat(others);
  }

  /**
   * The innermost object that starts at the column or nearest before it. A declared name gives its
   * symbol, and with no column the line gives its outermost object.
   * @param {number} row @param {number} column @returns {number} or NONE
   */
  objectAt(row, column) {
    const {program} = this, objects = this.objectsOn(row);
    const rank = (/** @type {number} */ id) => program.role(id) === Role.PROCEDURE ? 3 :
      program.role(id) === Role.SYMBOL ? 2 : program.role(id) === Role.CODE_LIST ? 0 : 1;
    let best = NONE;
    for (const id of objects) {
      if (column === 0 || program.column[id] > column) continue;
      const lead = best === NONE ? 1 : program.column[id] - program.column[best] || rank(id) - rank(best);
      if (lead > 0 || (lead === 0 && id < program.end[best])) best = id;
    }
    return best === NONE ? objects[0] ?? NONE : best;
  }

  /** @param {number} id @returns {number} its row, or NONE */
  mark(id) {
    const {program} = this, keyOf = (/** @type {number} */ at) => this.key(this.places.line[at], program.column[at]);
    const placed = id === NONE ? NONE : program.enclosing(id, each => program.line[each] > 0);
    this.marks = {at: 0, from: 0, to: 0};
    if (placed === NONE || !this.holds(placed)) return NONE;
    let from = Infinity, to = 0;
    for (let part = id; part < program.end[id] && program.role(id) > Role.DEFINITION; part++) {
      if (!this.holds(part)) continue;
      from = Math.min(from, keyOf(part));
      to = Math.max(to, keyOf(part));
    }
    this.marks = {at: keyOf(placed), from, to};
    return this.places.line[placed] - 1;
  }

  /** @param {number} row @returns {{loop: number, content: Content[]}} */
  render(row) {
    const {at, from, to} = this.marks, text = span("text");
    for (const token of this.text.tokens(row)) {
      const start = this.key(row + 1, token.column), end = this.key(row + 1, token.end);
      const isIndent = token.column === 1 && token.text.trim() === "";
      const mark = start <= at && at < end ? "mark" : from < end && start <= to && !isIndent ? "extent" : "";
      text.append(make("span", {class: `${token.kind} ${mark}`, "data-column": token.end - 1}, token.text));
    }
    const loops = this.objectsOn(row).filter(id => this.program.verdicts.has(id)).slice(0, 8);
    return {loop: this.loopAround[row + 1], content: [text, ...loops.flatMap(id =>
      [" ", linkTo(this.program, id, ...badges(this.program, id))])]};
  }
}

/** @typedef {{id: number, level: number, loop: number, label?: string}} PrintedLine */

class PrintedSheet {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {PrintedLine[]} */
    this.lines = [];
    /** @type {Map<number, number>} by object */
    this.rows = new Map();
    const open = [{id: 0, level: -1, loop: 0}];
    for (let id = 1; id < program.count;) {
      while (program.end[open[open.length - 1].id] <= id) open.pop();
      const outer = open[open.length - 1], role = program.role(id);
      if (role < Role.FILE || role === Role.ANNOTE || this.isInHeading(id) || program.isSystem(id)) {
        id = program.end[id];
        continue;
      }
      if (role === Role.CODE_LIST) {
        if (this.followsAnotherList(id)) this.add({...outer, id, label: program.holder(id).name});
      } else if (role !== Role.DEFINITIONS) {
        open.push({id, level: outer.level + 1, loop: program.verdicts.has(id) ? id : outer.loop});
        this.add(open[open.length - 1]);
      }
      id = program.textIndex[id] ? program.end[id] : id + 1;
    }
    this.count = this.lines.length;
  }

  /** @param {PrintedLine} line */
  add(line) {
    this.rows.set(line.id, this.lines.length);
    this.lines.push(line);
  }

  /** @param {number} id @returns {boolean} whether its owner's line shows it */
  isInHeading(id) {
    const role = this.program.role(this.program.owner[id]);
    return this.program.textIndex[id] > 0 && role !== Role.CODE_LIST && role !== Role.DEFINITIONS;
  }

  /** @param {number} id @returns {boolean} as the `else` part does */
  followsAnotherList(id) {
    const {program} = this, owner = program.owner[id];
    if (program.role(owner) === Role.CODE_LIST || program.end[id] === id + 1) return false;
    const before = program.enclosing(id - 1, each => each === owner || program.owner[each] === owner);
    return before !== owner && program.role(before) === Role.CODE_LIST;
  }

  /** @param {number} row @returns {number[]} */
  objectsOn(row) {
    const {id} = this.lines[row], size = this.program.textIndex[id] ? this.program.end[id] - id : 1;
    return Array.from({length: size}, (_, index) => id + index);
  }

  /** @param {number} row @returns {number} */
  objectAt(row) {
    return this.lines[row].id;
  }

  /** @param {number} id @returns {number} its row, or NONE */
  mark(id) {
    return this.rows.get(this.program.enclosing(id, each => this.rows.has(each))) ?? NONE;
  }

  /** @param {number} row @returns {{loop: number, content: Content[]}} */
  render(row) {
    const {program} = this, {id, level, loop, label} = this.lines[row];
    const indent = "  ".repeat(Math.max(0, Math.min(level - 1, DEEPEST_INDENT)));
    if (program.role(id) === Role.FILE) return {loop, content: [span("comment", shorten(program.name(id), 200))]};
    const text = label ? label.replace(/_part$/, "") : shorten(heading(program, id), 400);
    const word = program.textIndex[id] ? "" : text.split(" ", 1)[0];
    return {loop, content: [indent, span("keyword", word), text.slice(word.length), ...badges(program, id)]};
  }
}
