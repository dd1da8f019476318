// Ties the views together: one object is chosen, and each view shows it in its own way.
//
// The scripts share one scope and run in the order of their names, so they only declare things. To
// add to the page, listen on `document` for "explorer-ready", whose `detail` is the Explorer.
"use strict";

/** @typedef {{element: HTMLElement, show?: (id: number) => void}} Panel */

const NARROWEST_PANE = 120;

class Explorer {
  constructor() {
    this.program = new Program();
    /** @type {any} the `extra` of html_page, or null */
    this.extra = JSON.parse(byId("data-extra").textContent ?? "null");
    this.selected = 0;
    /** @type {Map<string, {panel: Panel, tab: HTMLElement}>} */
    this.panels = new Map();
    this.currentPanel = "object";
    this.source = new SourceView(this);
    this.tree = new TreeView(this);
    this.addPanel("object", "Object", new DetailsPanel(this));
    this.addPanel("graph", "Control flow", new GraphPanel(this));
    this.addPanel("loops", "Loops", new LoopsPanel(this));
    this.addPanel("search", "Search", new SearchPanel(this));
    this.introduce();
    this.listen();
    this.select(this.objectInAddress(), {isStep: true});
    this.showPanel("object");
    byId("tree").focus();
  }

  /**
   * `panel.show` is told the chosen object whenever the panel is in view.
   * @param {string} name @param {string} label @param {Panel} panel
   */
  addPanel(name, label, panel) {
    const tab = button(label, `Key: ${this.panels.size + 1}`, () => this.showPanel(name));
    byId("tabs").append(fill(tab, {id: `tab-${name}`, role: "tab", "aria-selected": "false"}, []));
    panel.element.classList.add("panel");
    byId("panels").append(
      fill(panel.element, {role: "tabpanel", "aria-label": label, tabindex: -1, hidden: ""}, []),
    );
    this.panels.set(name, {panel, tab});
  }

  /** @param {string} name */
  showPanel(name) {
    this.currentPanel = name;
    for (const [each, {panel, tab}] of this.panels) {
      panel.element.hidden = each !== name;
      tab.setAttribute("aria-selected", String(each === name));
    }
    this.panels.get(name)?.panel.show?.(this.selected);
  }

  /**
   * @param {number} id
   * @param {{from?: object, isStep?: boolean}} [how] the view in which it was chosen, and whether
   *   the move is too small for the browser's history
   */
  select(id, how = {}) {
    const {from, isStep} = how;
    if (!isStep && id !== this.selected) {
      history.replaceState(null, "", `#${this.selected}`);
      history.pushState(null, "", `#${id}`);
    }
    this.selected = id;
    this.source.show(id, from);
    this.tree.show(id, from);
    this.panels.get(this.currentPanel)?.panel.show?.(id);
  }

  /**
   * Chooses the outermost code on a line, or else shows the line if the page has it.
   * @param {string} path as positions spell it @param {number} line
   * @returns {boolean} whether there was anything to show
   */
  selectLine(path, line) {
    const {program} = this,
      id = program.line.findIndex(
        (each, at) =>
          each === line &&
          program.role(at) >= Role.PROCEDURE &&
          program.strings.at(program.file[at]) === path,
      );
    if (id !== NONE) this.select(id);
    return id !== NONE || this.source.showLine(path, line);
  }

  /** @param {string} name @returns {boolean} whether the program defines it */
  selectDefinition(name) {
    const {program} = this;
    const id = program.classIndex.findIndex(
      (_, at) => program.isDefinition(at) && program.name(at) === name,
    );
    if (id !== NONE) this.select(id);
    return id !== NONE;
  }

  /** @returns {number} the object that the address names, or else the first worth seeing */
  objectInAddress() {
    const {program} = this,
      named = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : Infinity;
    if (named < program.count) return named;
    return (
      program.only[0] ??
      Math.max(
        0,
        program.classIndex.findIndex(
          (_, id) => program.role(id) === Role.PROCEDURE && !program.isSystem(id),
        ),
      )
    );
  }

  introduce() {
    const {program} = this,
      files = program.children(0).filter(id => program.role(id) === Role.FILE);
    const names = files.map(id => program.name(id).replace(/.*\//s, "")).join(", ");
    document.title = `${shorten(names, 60)} · suif`;
    byId("title").textContent = shorten(names, 60);
    byId("summary").textContent =
      counted(program.count, "object") +
      (program.only.length > 0 ? `, with the code of only ${program.name(program.only[0])}` : "");
    byId("notice").hidden = program.isSound;
    byId("notice").textContent = program.isSound ? "" : `This IR does not verify: ${program.fault}`;
  }

  /** Goes to what the chosen object refers to, which is its type only if there is nothing else. */
  followReference() {
    let target = NONE,
      type = NONE;
    this.program.eachBrick(this.selected, (field, brick) => {
      if (field.kind !== "ref" || brick < 0) return;
      if (field.name === "type") type = brick;
      else if (target === NONE || field.name === "definition") target = brick;
    });
    if (target !== NONE || type !== NONE) this.select(target === NONE ? type : target);
  }

  listen() {
    document.addEventListener("click", event => {
      const link = hit(event, "a[data-object]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.select(Number(link.dataset.object));
    });
    addEventListener("popstate", () => this.select(this.objectInAddress(), {isStep: true}));
    byId("theme").addEventListener("click", switchTheme);
    for (const splitter of document.querySelectorAll(".splitter"))
      makeDraggable(/** @type {HTMLElement} */ (splitter));
    document.addEventListener("keydown", event => {
      if (hit(event, "input:not([type=checkbox]), select")) return;
      const search = /** @type {HTMLInputElement} */ (byId("search"));
      obeyKey(event, {
        "/": () => {
          search.focus();
          search.select();
        },
        "?": () => byId("help").click(),
        s: () => byId("source").focus(),
        i: () => byId("tree").focus(),
        d: () => this.followReference(),
        t: switchTheme,
        ...Object.fromEntries(
          [...this.panels].map(([name, {panel}], index) => [
            index + 1,
            () => {
              this.showPanel(name);
              /** @type {HTMLElement} */ (
                panel.element.querySelector("a, [tabindex]") ?? panel.element
              ).focus();
            },
          ]),
        ),
      });
    });
  }
}

function switchTheme() {
  const {dataset} = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** @param {HTMLElement} splitter between two panes */
function makeDraggable(splitter) {
  const panes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main > section")]);
  const left = panes.findIndex(pane => pane === splitter.previousElementSibling);
  const shift = (/** @type {number} */ wanted) => {
    const widths = panes.map(pane => pane.offsetWidth);
    const by = Math.max(
      NARROWEST_PANE - widths[left],
      Math.min(wanted, widths[left + 1] - NARROWEST_PANE),
    );
    widths[left] += by;
    widths[left + 1] -= by;
    panes.forEach((pane, index) => (pane.style.flexGrow = String(widths[index])));
  };
  splitter.addEventListener("pointerdown", event => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", event => {
    if (splitter.hasPointerCapture(event.pointerId)) shift(event.clientX - splitter.offsetLeft);
  });
  splitter.addEventListener("keydown", event =>
    obeyKey(event, {ArrowLeft: () => shift(-40), ArrowRight: () => shift(40)}),
  );
}

document.addEventListener("DOMContentLoaded", () =>
  document.dispatchEvent(new CustomEvent("explorer-ready", {detail: new Explorer()})),
);
