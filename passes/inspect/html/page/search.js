// Finding objects by name and class.
"use strict";

/**
 * @param {Program} program @param {Places} places @param {string} word in lower case
 * @returns {(id: number, name: string) => boolean}
 */
function searchTest(program, places, word) {
  if (/^#\d+$/.test(word)) return id => id === Number(word.slice(1));
  if (/^:\d+$/.test(word))
    return id => (places.line[id] || program.line[id]) === Number(word.slice(1));
  const part = word.replace(/^class:/, ""),
    isClass = part !== word;
  const fits = program.classes.map(
    cls =>
      (isClass ? cls.tag : cls.name).toLowerCase().includes(part) ||
      (part === "generic" && cls.genericOf !== ""),
  );
  return (id, name) => fits[program.classIndex[id]] || (!isClass && name.includes(part));
}

class SearchPanel {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    const program = (this.program = explorer.program);
    this.places = explorer.source.places;
    /** @type {string[] | null} in lower case, from the first search on */
    this.names = null;
    /** @type {number[]} */
    this.found = [];
    this.status = make("p", {id: "found", class: "hint", role: "status"});
    this.list = new RowList(
      make("div", {id: "results", class: "code", role: "listbox", "aria-label": "Matches"}),
      index =>
        make(
          "div",
          {},
          ...title(program, this.found[index]),
          "  ",
          span("faint", whereabouts(program, this.found[index])),
        ),
      (index, click) =>
        explorer.select(this.found[index], {isStep: !click && this.list.cursor !== NONE}),
    );
    this.element = make("div", {}, this.status, this.list.element);

    const box = /** @type {HTMLInputElement} */ (byId("search"));
    box.addEventListener("input", () => {
      this.search(box.value);
      explorer.showPanel("search");
    });
    const move = (/** @type {number} */ step) => {
      explorer.showPanel("search");
      this.list.move(step);
    };
    box.addEventListener("keydown", event =>
      obeyKey(event, {
        Enter: () => move(event.shiftKey ? -1 : 1),
        ArrowDown: () => move(1),
        ArrowUp: () => move(-1),
        Escape: () => byId("tree").focus(),
      }),
    );
    this.search("");
  }

  /**
   * Whole names come first, then parts of names; definitions first, and system headers last.
   * @param {string} query
   */
  search(query) {
    const {program} = this,
      words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = words.map(word => searchTest(program, this.places, word));
    const ranks = Array.from({length: 9}, () => /** @type {number[]} */ ([]));
    for (let id = 0; id < program.count && words.length > 0; id++) {
      const name = (this.names ??= this.readNames())[id];
      if (!tests.every(test => test(id, name))) continue;
      const likeness = words.includes(name) ? 0 : words.some(word => name.includes(word)) ? 3 : 6;
      ranks[likeness + (program.isSystem(id) ? 2 : program.isDefinition(id) ? 0 : 1)].push(id);
    }
    this.found = ranks.flat();
    this.status.textContent =
      words.length === 0
        ? "Type a name or a class in the search box. class:loop also finds subclasses."
        : counted(this.found.length, "match", "matches");
    this.list.element.scrollTop = 0;
    this.list.reset(this.found.length);
  }

  /** @returns {string[]} */
  readNames() {
    const {program} = this,
      isNamed = program.classes.map(cls => cls.fields.some(field => field.name === "name"));
    return Array.from(program.classIndex, (index, id) =>
      isNamed[index] || program.isDefinition(id) ? program.name(id).toLowerCase() : "",
    );
  }

  /** @param {number} id */
  show(id) {
    this.list.point(this.found.indexOf(id));
  }
}
