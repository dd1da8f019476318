// A list of any length, of which only the rows in view exist.
"use strict";

const ROW_HEIGHT = 20;
/** Browsers cap the height of an element. A longer list moves faster than its scroll bar. */
const TALLEST_LIST = 10_000_000;

class RowList {
  /**
   * @param {HTMLElement} element with an id
   * @param {(index: number) => HTMLElement} render
   * @param {(index: number, click?: MouseEvent) => void} choose called for a click or a key
   */
  constructor(element, render, choose) {
    this.element = element;
    this.render = render;
    this.choose = choose;
    this.count = 0;
    this.cursor = NONE;
    /** The first row in view. */
    this.first = 0;
    this.filler = make("div");
    this.rows = make("div", {class: "rows"});
    element.classList.add("list");
    element.tabIndex = 0;
    element.append(this.filler, this.rows);
    element.addEventListener("scroll", () => {
      if (this.isScaled() || this.firstInView() !== this.first) this.draw();
    });
    new ResizeObserver(() => this.draw()).observe(element);
    element.addEventListener("click", event => {
      const row = hit(event, ".row");
      if (row && getSelection()?.type !== "Range") choose(Number(row.dataset.index), event);
    });
    element.addEventListener("keydown", event =>
      obeyKey(event, {
        ArrowDown: () => this.move(1),
        ArrowUp: () => this.move(-1),
        PageDown: () => this.move(this.rowsInView()),
        PageUp: () => this.move(-this.rowsInView()),
        End: () => this.move(this.count),
        Home: () => this.move(-this.count),
      }),
    );
  }

  /** @param {number} count @param {number} [cursor] the chosen row, which is brought into view */
  reset(count, cursor = NONE) {
    this.count = count;
    this.filler.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST_LIST)}px`;
    this.rows.style.top = "0"; // Or the old rows would keep the list as long as it was.
    this.point(cursor);
  }

  /** @param {number} cursor */
  point(cursor) {
    const isNear = this.cursor !== NONE && Math.abs(cursor - this.cursor) <= 1;
    this.cursor = cursor;
    const top = cursor * ROW_HEIGHT - this.offset(),
      room = this.element.clientHeight - ROW_HEIGHT;
    if (cursor !== NONE && (top < 0 || top > room)) {
      const wanted = isNear ? Math.max(0, Math.min(top, room)) : room / 3;
      this.element.scrollTop = (cursor * ROW_HEIGHT - wanted) / this.scale();
    }
    this.draw();
  }

  /** @param {number} step */
  move(step) {
    if (this.count > 0) this.choose(Math.max(0, Math.min(this.cursor + step, this.count - 1)));
  }

  /** @returns {boolean} */
  isScaled() {
    return this.count * ROW_HEIGHT > TALLEST_LIST;
  }

  /** @returns {number} */
  scale() {
    const height = this.element.clientHeight;
    return this.isScaled() ? (this.count * ROW_HEIGHT - height) / (TALLEST_LIST - height) : 1;
  }

  /** @returns {number} the height of what has gone by */
  offset() {
    return this.element.scrollTop * this.scale();
  }

  /** @returns {number} */
  firstInView() {
    return Math.floor(this.offset() / ROW_HEIGHT);
  }

  /** @returns {number} */
  rowsInView() {
    return Math.floor(this.element.clientHeight / ROW_HEIGHT);
  }

  draw() {
    const first = (this.first = this.firstInView()),
      rows = [];
    const top = this.element.scrollTop - (this.offset() % ROW_HEIGHT);
    for (let index = first; index < Math.min(this.count, first + this.rowsInView() + 2); index++) {
      const row = fill(
        this.render(index),
        {
          id: `${this.element.id}-${index}`,
          "data-index": index,
          role: this.element.getAttribute("role") === "tree" ? "treeitem" : "option",
          "aria-selected": String(index === this.cursor),
        },
        [],
      );
      row.classList.add("row");
      rows.push(row);
    }
    this.rows.style.top = `${top}px`;
    this.rows.replaceChildren(...rows);
    this.element.setAttribute("aria-activedescendant", `${this.element.id}-${this.cursor}`);
  }
}
