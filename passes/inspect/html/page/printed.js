// Code printed from the IR, a statement a line, for the source pane. It works as a FileSheet.
"use strict";

const DEEPEST_INDENT = 40;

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
      const outer = open[open.length - 1],
        role = program.role(id);
      if (
        role < Role.FILE ||
        role === Role.ANNOTE ||
        this.isInHeading(id) ||
        program.isSystem(id)
      ) {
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
    const {program} = this,
      owner = program.owner[id];
    if (program.role(owner) === Role.CODE_LIST || program.end[id] === id + 1) return false;
    const before = program.enclosing(
      id - 1,
      each => each === owner || program.owner[each] === owner,
    );
    return before !== owner && program.role(before) === Role.CODE_LIST;
  }

  /** @param {number} row @returns {number[]} */
  objectsOn(row) {
    const {id} = this.lines[row],
      size = this.program.textIndex[id] ? this.program.end[id] - id : 1;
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
    const {program} = this,
      {id, level, loop, label} = this.lines[row];
    const indent = "  ".repeat(Math.max(0, Math.min(level - 1, DEEPEST_INDENT)));
    if (program.role(id) === Role.FILE)
      return {loop, content: [span("comment", shorten(program.name(id), 200))]};
    const text = label ? label.replace(/_part$/, "") : shorten(heading(program, id), 400);
    const word = program.textIndex[id] ? "" : text.split(" ", 1)[0];
    return {
      loop,
      content: [indent, span("keyword", word), text.slice(word.length), ...badges(program, id)],
    };
  }
}
