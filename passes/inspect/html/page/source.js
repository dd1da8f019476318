// The source pane.
"use strict";

/** @typedef {{path: string, index: number, obstacle: string, bytes: Uint8Array}} SourceFile */

/** Stands for the printed code among the files. */
const PRINTED = -1;

class SourceView {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    const {strings} = (this.program = explorer.program);
    /** @type {SourceFile[]} */
    this.files = [];
    for (const reader = new Reader(readSection("sources")); reader.hasMore();) {
      const index = reader.number();
      this.files.push({
        path: strings.at(index),
        index,
        obstacle: strings.read(reader),
        bytes: reader.block(),
      });
    }
    this.places = new Places(this.program, this.files);
    /** @type {Map<number, FileSheet | PrintedSheet>} by file, once shown */
    this.sheets = new Map();
    this.current = this.files.findIndex(file => !file.obstacle);
    this.prefersPrinted = false;

    this.menu = /** @type {HTMLSelectElement} */ (byId("files"));
    this.files.forEach((file, value) => {
      if (!file.obstacle) this.menu.append(make("option", {value}, file.path));
    });
    this.menu.append(make("option", {value: PRINTED}, "Printed from the IR"));
    this.menu.addEventListener("change", () => {
      this.current = Number(this.menu.value);
      this.prefersPrinted = this.current === PRINTED;
      this.turnTo(this.sheet().mark(explorer.selected));
    });
    this.list = new RowList(
      byId("source"),
      row => this.render(row),
      (row, click) => {
        if (click && hit(click, "a")) return;
        const column = Number(click && hit(click, "[data-column]")?.dataset.column) || 0;
        this.choose(row, this.sheet().objectAt(row, column), !click);
      },
    );
    this.list.element.addEventListener("keydown", event =>
      obeyKey(event, {ArrowRight: () => this.moveAlong(1), ArrowLeft: () => this.moveAlong(-1)}),
    );
  }

  /** @returns {FileSheet | PrintedSheet} */
  sheet() {
    const file = this.files[this.current];
    const sheet =
      this.sheets.get(this.current) ??
      (file ? new FileSheet(this.program, this.places, file) : new PrintedSheet(this.program));
    this.sheets.set(this.current, sheet);
    return sheet;
  }

  /** @param {number} row @param {number} id or NONE @param {boolean} isStep */
  choose(row, id, isStep) {
    if (id !== NONE) return this.explorer.select(id, {from: this, isStep});
    this.sheet().mark(NONE);
    this.list.point(row);
  }

  /** @param {number} step */
  moveAlong(step) {
    const row = this.list.cursor,
      {column} = this.places;
    if (row === NONE) return;
    const objects = this.sheet().objectsOn(row);
    if (this.current !== PRINTED) objects.sort((a, b) => column[a] - column[b]);
    const next = objects[objects.indexOf(this.explorer.selected) + step];
    if (next !== undefined) this.choose(row, next, true);
  }

  /** @param {string} path @param {number} line @returns {boolean} whether the page has that line */
  showLine(path, line) {
    const index = this.files.findIndex(file => file.path === path && !file.obstacle);
    if (index === NONE) return false;
    this.current = index;
    this.prefersPrinted = false;
    const row = Math.max(0, Math.min(line, this.sheet().count) - 1);
    this.turnTo(row);
    this.choose(row, this.sheet().objectAt(row, 0), false);
    return row === line - 1;
  }

  /** @param {number} id @param {object} [from] the view in which it was chosen */
  show(id, from) {
    const place = this.program.place(id);
    const held = this.places.file[this.program.enclosing(id, each => this.program.line[each] > 0)];
    const index = this.files.findIndex(file =>
      held ? file.index === held : file.path === (place?.file ?? this.program.name(id)),
    );
    const file = this.files[index];
    if (from !== this && !this.prefersPrinted) {
      const isCode =
        this.program.enclosing(
          id,
          each => this.program.isDefinition(each) && !this.program.isSystem(each),
        ) !== NONE;
      if (file && !file.obstacle) this.current = index;
      else if (isCode) this.current = PRINTED;
    }
    this.turnTo(this.sheet().mark(id));
    const missing = file?.obstacle ? file : this.menu.length === 1 ? this.files[0] : null;
    const notice = byId("source-notice");
    notice.textContent =
      (missing
        ? `The source of ${missing.path} is not shown: ${missing.obstacle}.`
        : place && !file
          ? `It comes from ${place.file}, which is not in this page.`
          : "") + (missing && this.current === PRINTED ? " This code is printed from the IR." : "");
    notice.hidden = !notice.textContent;
  }

  /** @param {number} row */
  turnTo(row) {
    this.menu.value = String(this.current);
    this.list.reset(this.sheet().count, row);
    const mark = this.list.element.querySelector('[aria-selected="true"] .mark'),
      pane = this.list.element;
    const left = mark ? mark.getBoundingClientRect().left - pane.getBoundingClientRect().left : 0;
    if (mark && (left < 60 || left > pane.clientWidth - 40))
      pane.scrollLeft += left - pane.clientWidth / 2;
  }

  /** @param {number} row @returns {HTMLElement} */
  render(row) {
    const {loop, content} = this.sheet().render(row),
      number = span("number", String(row + 1));
    const verdict = this.program.verdicts.get(loop);
    if (verdict) fill(number, {"data-verdict": verdict.verdict, title: verdict.reason}, []);
    number.style.width = `${String(this.list.count).length}ch`;
    return make("div", {}, number, ...content);
  }
}
