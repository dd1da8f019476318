// Where objects stand in the files that the page holds. That is their position, unless a `#line`
// directive has given a stretch of a file another name or other numbers.
"use strict";

/**
 * @typedef {{file: number, first: number, shift: number, past: number}} Stretch
 *   The lines that call themselves `first` up to `past` are `shift` further on in `file`.
 */

const LINE_DIRECTIVE = /^\s*#\s*(?:line\s)?\s*(\d+)(?:\s+"((?:\\.|[^"\\])*)")?/;

/** @param {SourceFile[]} files @returns {Map<string, Stretch[]>} by the name that they go by */
function findStretches(files) {
  /** @type {Map<string, Stretch[]>} */
  const stretches = new Map();
  const [hash, space, tab] = Array.from("# \t", c => c.charCodeAt(0));
  for (const {path, index, obstacle, bytes} of files) {
    if (obstacle) continue;
    let name = path,
      last = {file: index, first: 1, shift: 0, past: Infinity};
    const keep = () => (stretches.get(name) ?? stretches.set(name, []).get(name))?.push(last);
    for (let at = 0, line = 1, next; at < bytes.length; at = next, line++) {
      next = bytes.indexOf(10, at) + 1 || bytes.length;
      while (bytes[at] === space || bytes[at] === tab) at++;
      const match = bytes[at] === hash && LINE_DIRECTIVE.exec(decodeText(bytes.subarray(at, next)));
      if (!match) continue;
      last.past = line - last.shift;
      keep();
      name = match[2]?.replace(/\\(.)/g, "$1") ?? name;
      last = {
        file: index,
        first: Number(match[1]),
        shift: line + 1 - Number(match[1]),
        past: Infinity,
      };
    }
    keep();
  }
  return stretches;
}

class Places {
  /** @param {Program} program @param {SourceFile[]} files */
  constructor(program, files) {
    /** By object, the index of its file's name, or 0 if the page lacks its line. */
    this.file = new Uint32Array(program.count);
    this.line = new Uint32Array(program.count);
    this.column = program.column.slice();
    const stretches = findStretches(files),
      hasOperand = new Uint8Array(program.count);
    let file = 0,
      named = /** @type {Stretch[]} */ ([]),
      recent = 0;
    for (let id = 0; id < program.count; id++) {
      const line = program.line[id];
      if (program.role(id) === Role.INSTRUCTION && !hasOperand[program.owner[id]]) {
        hasOperand[program.owner[id]] = 1;
        if (line === 0) this.inherit(program, id);
      }
      if (line === 0) continue;
      if (program.file[id] !== file)
        named = stretches.get(program.strings.at((file = program.file[id]))) ?? [];
      // Where numbers repeat, the stretch of the object before is the likeliest, then a later one.
      for (let tried = 0; tried < named.length; tried++) {
        const index = (recent + tried) % named.length,
          stretch = named[index];
        if (line < stretch.first || line >= stretch.past) continue;
        recent = index;
        this.file[id] = stretch.file;
        this.line[id] = line + stretch.shift;
        break;
      }
    }
  }

  /**
   * A first operand with no position starts where its owner does.
   * @param {Program} program
   * @param {number} id
   */
  inherit(program, id) {
    const owner = program.owner[id];
    if (program.role(owner) < Role.INSTRUCTION && !program.textIndex[owner]) return;
    this.file[id] = this.file[owner];
    this.line[id] = this.line[owner];
    this.column[id] = this.column[owner];
  }
}
