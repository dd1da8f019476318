// A file of the user's in the source pane: from rows and tokens to objects, and back.
"use strict";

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
    this.marks = {at: 0, from: 0, to: 0, isWhole: false};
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
    const {program} = this,
      around = new Uint32Array(this.count + 1);
    const lastLine = this.places.line.map((line, id) => (this.holds(id) ? line : 0));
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
    const code = [],
      others = [];
    for (let id = this.firstOn[row + 1]; id; id = this.nextOn[id]) {
      const role = this.program.role(id);
      if (role >= Role.PROCEDURE && role !== Role.CODE_LIST) code.push(id);
      else others.push(id);
    }
    return code.concat(others);
  }

  /**
   * The innermost object that starts at a token, or else the one that the token is a part of. A
   * declared name gives its symbol, and with no column the line gives its outermost object.
   * @param {number} row @param {number} column the token's last @returns {number} or NONE
   */
  objectAt(row, column) {
    const {program} = this,
      columns = this.places.column,
      objects = this.objectsOn(row);
    const rank = (/** @type {number} */ id) =>
      program.role(id) === Role.PROCEDURE
        ? 3
        : program.role(id) === Role.SYMBOL
          ? 2
          : program.role(id) === Role.CODE_LIST
            ? 0
            : 1;
    let before = NONE,
      after = NONE;
    for (const id of column > 0 ? objects : []) {
      if (columns[id] > column) {
        if (after === NONE || columns[id] < columns[after]) after = id;
        continue;
      }
      const lead = before === NONE ? 1 : columns[id] - columns[before] || rank(id) - rank(before);
      if (lead > 0 || (lead === 0 && id < program.end[before])) before = id;
    }
    if (before === NONE) return objects[0] ?? NONE;
    const tokens = this.text.tokens(row),
      at = tokens.findIndex(token => token.end > column);
    if (
      program.role(before) !== Role.INSTRUCTION ||
      at === NONE ||
      tokens[at].column <= columns[before] ||
      program.end[before] > before + 1
    )
      return before;
    // An operator joins the operands on its two sides, and a suffix belongs to what holds the last.
    const next = tokens
      .slice(at + 1)
      .find(token => token.column >= columns[after] || !/^[\s(]/.test(token.text));
    const isBetween =
      next && after !== NONE && next.column >= columns[after] && !/^[;)\]]/.test(tokens[at].text);
    return program.enclosing(program.owner[before], id =>
      isBetween
        ? id <= after && after < program.end[id]
        : program.brick(id, "is_implicit", "boolean") <= 0,
    );
  }

  /** @param {number} id @returns {number} its row, or NONE */
  mark(id) {
    const {program} = this,
      {line, column} = this.places;
    const keyOf = (/** @type {number} */ at) => this.key(line[at], column[at]);
    const placed = id === NONE ? NONE : program.enclosing(id, each => program.line[each] > 0);
    this.marks = {at: 0, from: 0, to: 0, isWhole: false};
    if (placed === NONE || !this.holds(placed)) return NONE;
    let first = NONE,
      last = NONE;
    for (let part = id; part < program.end[id] && program.role(id) > Role.DEFINITION; part++) {
      if (!this.holds(part)) continue;
      if (first === NONE || keyOf(part) < keyOf(first)) first = part;
      if (last === NONE || keyOf(part) >= keyOf(last)) last = part;
    }
    const isWhole = first !== NONE && program.role(id) === Role.INSTRUCTION,
      head = isWhole ? first : placed;
    const from = first === NONE ? 0 : keyOf(first);
    this.marks = {at: keyOf(head), from, to: from && this.lastToken(id, last, from), isWhole};
    return line[head] - 1;
  }

  /**
   * Closing brackets, members and a postfix `++` follow the last object that has a place.
   * @param {number} id @param {number} last of what it owns
   * @param {number} from the key of the first
   * @returns {number} a key
   */
  lastToken(id, last, from) {
    const {program} = this,
      line = this.places.line[last];
    let to = this.key(line, this.places.column[last]),
      suffixes = 0,
      open = 0;
    for (let at = last; at >= id; at = program.owner[at])
      suffixes += Number(
        program.brick(at, "field", "ref") >= 0 || program.brick(at, "is_postfix", "boolean") > 0,
      );
    for (const {text, column, end} of this.text.tokens(line - 1)) {
      const start = this.key(line, column),
        isPast = start > to;
      if (this.key(line, end) <= from) continue;
      if (isPast && ((open <= 0 && suffixes <= 0) || text === ";")) break;
      open +=
        Number(text === "(" || text === "[") - Number(open > 0 && (text === ")" || text === "]"));
      if (isPast && /^(\w|\+\+|--)/.test(text)) suffixes--;
      to = Math.max(to, start);
    }
    return to;
  }

  /** @param {number} row @returns {{loop: number, content: Content[]}} */
  render(row) {
    const {at, from, to, isWhole} = this.marks,
      text = span("text");
    for (const token of this.text.tokens(row)) {
      const start = this.key(row + 1, token.column),
        end = this.key(row + 1, token.end);
      const isInside = from < end && start <= to && (token.column > 1 || token.text.trim() !== "");
      const mark =
        (start <= at && at < end) || (isInside && isWhole) ? "mark" : isInside ? "extent" : "";
      text.append(
        make("span", {class: `${token.kind} ${mark}`, "data-column": token.end - 1}, token.text),
      );
    }
    const loops = this.objectsOn(row)
      .filter(id => this.program.verdicts.has(id))
      .slice(0, 8);
    return {
      loop: this.loopAround[row + 1],
      content: [
        text,
        ...loops.flatMap(id => [" ", linkTo(this.program, id, ...badges(this.program, id))]),
      ],
    };
  }
}
