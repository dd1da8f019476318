// The ownership tree.
"use strict";

const INDENT = 12;
/** Deep in a tree, the indentation that all rows in view share is dropped, in such steps. */
const INDENT_STRIDE = 8;
const PATH_LENGTH = 5;

class TreeView {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    this.program = explorer.program;
    /** Lists of code start open, so that one click shows the statements of a loop or procedure. */
    const isList = this.program.classes.map(cls =>
      Number(cls.role === Role.CODE_LIST || cls.name === "scope_statement"),
    );
    this.isOpen = new Uint8Array(this.program.classIndex.map(index => isList[index]));
    /** @type {number[]} the object of each row */
    this.shown = [];
    this.list = new RowList(
      byId("tree"),
      index => this.render(index),
      (index, click) => {
        if (click && hit(click, "a")) return;
        const id = this.shown[index],
          isAgain = click && id === explorer.selected;
        if (click)
          this.isOpen[id] = Number(!(this.isOpen[id] && (isAgain || hit(click, ".twisty"))));
        explorer.select(id, {from: this, isStep: !click});
      },
    );
    this.list.element.addEventListener("keydown", event => this.obey(event));
    this.showsSystem = /** @type {HTMLInputElement} */ (byId("system"));
    this.showsSystem.addEventListener("change", () => this.show(explorer.selected, this));
  }

  /** @param {KeyboardEvent} event */
  obey(event) {
    const id = this.explorer.selected,
      {end, owner} = this.program,
      isLeaf = end[id] === id + 1;
    const go = (/** @type {number} */ to) => this.explorer.select(to, {from: this, isStep: true});
    const open = (/** @type {number} */ state, past = id + 1) => {
      this.isOpen.fill(state, id, past);
      this.show(id, this);
    };
    obeyKey(event, {
      ArrowRight: () => (this.isOpen[id] && !isLeaf ? go(id + 1) : open(1)),
      ArrowLeft: () => (this.isOpen[id] && !isLeaf ? open(0) : go(Math.max(0, owner[id]))),
      Enter: () => open(1 - this.isOpen[id]),
      "*": () => open(1, end[id]),
    });
  }

  /** @param {number} id @param {object} [from] the view in which it was chosen */
  show(id, from) {
    const {count, end, owner} = this.program;
    for (let at = owner[id]; at !== NONE; at = owner[at]) this.isOpen[at] = 1;
    if (from !== this) this.isOpen[id] = 1;
    this.shown = [];
    const hidesSystem = !this.showsSystem.checked;
    for (let at = 0; at < count;) {
      const isHidden =
        hidesSystem &&
        (id < at || id >= end[at]) &&
        this.program.isSystem(at) &&
        !this.program.isSystem(owner[at]);
      if (!isHidden) this.shown.push(at);
      at = this.isOpen[at] && !isHidden ? at + 1 : end[at];
    }
    this.list.reset(this.shown.length, this.shown.indexOf(id));

    const path = [];
    for (let at = owner[id]; at > 0 && path.length < PATH_LENGTH; at = owner[at]) {
      const role = this.program.role(at),
        name = shortClass(this.program, at);
      if (role !== Role.CODE_LIST && role !== Role.DEFINITIONS && role !== Role.INSTRUCTION)
        path.unshift(
          linkTo(this.program, at, shorten(this.program.name(at).replace(/.*\//s, "") || name, 30)),
        );
    }
    byId("path").replaceChildren(...path);
  }

  /** @param {number} index @returns {number} the levels by which the row is indented */
  level(index) {
    const {depth} = this.program,
      {first} = this.list;
    const inView = this.shown.slice(first, first + this.list.rowsInView() + 2);
    const shared = Math.max(0, Math.min(...inView.map(id => depth[id])) - 2);
    return Math.max(0, depth[this.shown[index]] - shared + (shared % INDENT_STRIDE));
  }

  /** @param {number} index @returns {HTMLElement} */
  render(index) {
    const {program} = this,
      id = this.shown[index],
      isLeaf = program.end[id] === id + 1;
    const isClosed = !isLeaf && !this.isOpen[id];
    const row = make(
      "div",
      {"aria-level": program.depth[id] + 1},
      span("twisty", isLeaf ? "" : isClosed ? "▸" : "▾"),
    );
    if (!isLeaf) row.setAttribute("aria-expanded", String(!isClosed));
    if (id > 0 && !program.holder(id).isList)
      row.append(span("field", `${program.holder(id).name}: `));
    row.append(...title(program, id));
    const role = program.role(id),
      isStatement = role === Role.LOOP || role === Role.STATEMENT;
    const text =
      !isClosed || role < Role.FILE ? "" : isStatement ? heading(program, id) : program.text(id);
    row.append(...(text ? ["  ", shorten(text, 80)] : mainBricks(program, id)));
    const indent = this.level(index) * INDENT;
    row.style.paddingLeft = `${indent + 4}px`;
    row.style.backgroundSize = `${indent}px 100%`;
    return row;
  }
}
