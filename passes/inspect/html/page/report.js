// The upper half of a page of `suif run --report`: the passes, and what the chosen one changed and
// remarked. report.c writes the data.
"use strict";

/**
 * @typedef {{file: string, line: number, column: number, verdict: string, reason: string,
 *            severity?: string}} Remark
 * @typedef {{name: string, help: string, kind: "read" | "transform" | "write" | "check",
 *            outcome: "done" | "failed" | "not run", isAdded: boolean, microseconds: number,
 *            remarks: Remark[], omittedRemarks: number, changes?: Change[], hasSource?: boolean,
 *            spoils?: boolean}} Turn
 */

/** How many entries of a long list are made at once. */
const BATCH = 200;
/** How many lines of diffs are open before the user asks. */
const LINES_OPENED = 400;

class Report {
  /** @param {Explorer} explorer @param {Turn[]} turns */
  constructor(explorer, turns) {
    this.explorer = explorer;
    this.turns = turns;
    this.current = 0;
    this.prefersText = false;
    this.total = turns.reduce((sum, turn) => sum + turn.microseconds, 0);
    this.filter = /** @type {HTMLInputElement} */ (make("input", {
      id: "report-filter", type: "search", placeholder: "Filter by name",
      "aria-label": "Filter changes and remarks", autocomplete: "off", spellcheck: "false"}));
    this.element = this.build();
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    main.before(this.element, this.makeDivider());
    this.listen();
    this.introduce();
    const first = (/** @type {(turn: Turn) => unknown} */ test) => turns.find(test);
    this.choose(turns.indexOf(first(turn => turn.outcome === "failed") ?? first(turn => turn.spoils) ??
      first(turn => turn.changes?.length) ?? first(turn => turn.remarks.length) ?? turns[0]));
    byId("passes").focus();
    // Its panes have just shrunk.
    explorer.select(explorer.selected, {isStep: true});
  }

  /** @returns {HTMLElement} */
  build() {
    const bar = (/** @type {Content[]} */ ...content) => make("div", {class: "bar"}, ...content);
    const form = (/** @type {string} */ name, /** @type {string} */ label) =>
      fill(button(label, "Key: f", () => this.prefer(name === "text")), {id: `as-${name}`}, []);
    return make("div", {id: "report"},
      make("section", {id: "passes-pane", "aria-label": "Passes"},
        bar(make("h2", {}, "Passes"), span("faint", `${duration(this.total)} in all`)),
        make("div", {id: "passes", role: "listbox", tabindex: 0, "aria-label": "Passes"},
             ...this.turns.map((turn, index) => this.renderTurn(turn, index)))),
      make("section", {id: "changes-pane", "aria-label": "Changes"},
        bar(make("h2", {id: "pass-name"}), this.filter,
            span("choice", form("source", "Source"), form("text", "IR"))),
        make("div", {id: "changes"})),
      make("section", {id: "remarks-pane", "aria-label": "Remarks"},
        bar(make("h2", {}, "Remarks"), make("span", {id: "remark-count", class: "faint"})),
        make("div", {id: "remarks"})));
  }

  /** @returns {HTMLElement} the bar that heads the explorer, and moves when it is dragged */
  makeDivider() {
    const failed = this.turns.find(turn => turn.outcome === "failed");
    const caption = failed && this.explorer.selected === 0 ? "There is no procedure to show" :
      failed ? "The IR when the run stopped" : "The IR after the last pass";
    const divider = make("div", {id: "report-divider", role: "separator", tabindex: 0, title: "Drag to resize"},
                         caption);
    const moveTo = (/** @type {number} */ y) => this.element.style.height =
      `${Math.max(0, Math.min(y, innerHeight - divider.offsetHeight) - this.element.offsetTop)}px`;
    divider.addEventListener("pointerdown", event => {
      event.preventDefault();
      divider.setPointerCapture(event.pointerId);
    });
    divider.addEventListener("pointermove", event => {
      if (divider.hasPointerCapture(event.pointerId)) moveTo(event.clientY - divider.offsetHeight / 2);
    });
    divider.addEventListener("keydown", event => obeyKey(event, {
      ArrowUp: () => moveTo(divider.offsetTop - 60), ArrowDown: () => moveTo(divider.offsetTop + 60)}));
    return divider;
  }

  listen() {
    const step = (/** @type {number} */ by) => () =>
      this.choose(Math.max(0, Math.min(this.current + by, this.turns.length - 1)));
    byId("passes").addEventListener("keydown", event => obeyKey(event, {
      ArrowDown: step(1), ArrowUp: step(-1), End: step(Infinity), Home: step(-Infinity)}));
    this.filter.addEventListener("input", () => this.choose(this.current));
    document.addEventListener("keydown", event => {
      if (!hit(event, "input, select"))
        obeyKey(event, {"]": step(1), "[": step(-1), p: () => byId("passes").focus(),
                        f: () => this.prefer(!this.prefersText)});
    });
  }

  introduce() {
    const keys = byId("keys").querySelector("dl"), key = (/** @type {string} */ name) => make("kbd", {}, name);
    keys?.append(make("dt", {}, key("p")), make("dd", {}, "Go to the passes"),
                 make("dt", {}, key("["), " ", key("]")), make("dd", {}, "Previous or next pass"),
                 make("dt", {}, key("f")), make("dd", {}, "Show changes as source, or as IR"));
    const failed = this.turns.find(turn => turn.outcome === "failed");
    if (failed)
      this.element.before(make("p", {id: "report-failure", class: "notice", role: "status"},
        failed.kind === "check" ? "The run failed in the checks between passes." :
          `The run failed at ${failed.name}.`));
  }

  /** @param {Turn} turn @param {number} index @returns {HTMLElement} */
  renderTurn(turn, index) {
    const share = span("share");
    share.style.width = `${100 * turn.microseconds / (this.total || 1)}%`;
    const row = make("div", {id: `pass-${index}`, class: "turn", role: "option", "data-outcome": turn.outcome},
      make("div", {}, span("name", turn.name || "checks"),
           turn.isAdded ? make("span", {class: "badge", "data-verdict": "", title: "Added by --auto"}, "auto") : "",
           span("time", turn.microseconds > 0 ? duration(turn.microseconds) : "")),
      make("div", {class: "gist"}, gistOf(turn)), share);
    row.addEventListener("click", () => this.choose(index));
    return row;
  }

  /** @param {boolean} prefersText */
  prefer(prefersText) {
    this.prefersText = prefersText;
    this.showChanges(this.turns[this.current]);
  }

  /** @param {number} index */
  choose(index) {
    const turn = this.turns[this.current = index];
    [...byId("passes").children].forEach((row, at) => row.setAttribute("aria-selected", String(at === index)));
    byId("passes").setAttribute("aria-activedescendant", `pass-${index}`);
    byId(`pass-${index}`).scrollIntoView({block: "nearest"});
    byId("pass-name").replaceChildren(turn.name || "Checks", " ", make("span", {class: "faint", title: turn.help}, turn.help));
    this.showChanges(turn);
    this.showRemarks(turn);
  }

  /** @param {string} text @returns {boolean} */
  passesFilter(text) {
    return text.toLowerCase().includes(this.filter.value.trim().toLowerCase());
  }

  /** @param {Turn} turn */
  showChanges(turn) {
    const asText = this.prefersText || !turn.hasSource, pane = byId("changes");
    byId("as-source").setAttribute("aria-pressed", String(!asText));
    byId("as-source").toggleAttribute("disabled", !turn.hasSource);
    byId("as-text").setAttribute("aria-pressed", String(asText));
    const changes = ["procedure", "global", "rest"].flatMap(kind =>
      (turn.changes ?? []).filter(change => change.kind === kind && this.passesFilter(change.name)));
    const hint = changes.length === 0 ? whyNoChanges(turn) :
      turn.outcome === "failed" ? "This is what it had changed by then." :
      turn.hasSource ? "" : "Shown as IR, since the program before or after this pass cannot be printed as source.";
    pane.replaceChildren(
      ...turn.remarks.filter(remark => remark.severity === "error").slice(0, BATCH).map(remark => this.renderRemark(remark)),
      turn.spoils ? make("p", {class: "notice"}, "From here on the IR does not verify.") : "",
      hint ? make("p", {class: "hint"}, hint) : "");
    let room = LINES_OPENED;
    appendInBatches(pane, changes, change => {
      const patch = patchOf(change, asText), isWanted = change.kind !== "rest" || patch === change.source || changes.length === 1;
      const isOpen = isWanted && room > 0;
      if (isOpen) room -= patch.hunks.split("\n").length;
      return renderChange(change, asText, isOpen, this.linkTo(change));
    });
    pane.scrollTop = 0;
  }

  /** @param {Turn} turn */
  showRemarks(turn) {
    const pane = byId("remarks"), remarks = turn.remarks.filter(remark =>
      remark.severity !== "error" && this.passesFilter(`${remark.verdict} ${remark.reason} ${remark.file}:${remark.line}`));
    byId("remark-count").textContent = remarks.length > 0 ? remarks.length.toLocaleString("en") : "";
    const hint = turn.omittedRemarks > 0 ?
      `${counted(turn.omittedRemarks, "more remark")} did not fit in the page; --remarks FILE writes them all.` :
      remarks.length > 0 ? "" : this.filter.value ? "None matches the filter." : "None.";
    pane.replaceChildren(hint ? make("p", {class: "hint"}, hint) : "");
    appendInBatches(pane, remarks, remark => this.renderRemark(remark));
    pane.scrollTop = 0;
  }

  /** @param {Remark} remark @returns {HTMLElement} */
  renderRemark(remark) {
    // What a process of --via-disk said is one text, with the place in it.
    const told = remark.severity && !remark.file ? /^(.+?):(\d+):(?:\d+:)? error: /m.exec(remark.reason) : null;
    return make("div", {class: "remark", "data-verdict": remark.verdict}, span("badge", remark.verdict), " ",
                this.linkTo(told ? {file: told[1], line: Number(told[2])} : remark), " ", span("said", remark.reason));
  }

  /** @param {{file: string, line: number}} place @returns {Content} */
  linkTo({file, line}) {
    if (!file || !line) return span("faint", file);
    const link = make("a", {href: "#", class: "place", title: `${file}:${line}`}, `${file.replace(/.*\//s, "")}:${line}`);
    link.addEventListener("click", event => {
      event.preventDefault();
      if (this.explorer.selectLine(file, line)) return;
      byId("source-notice").textContent = `Line ${line} of ${file} is not in this page.`;
      byId("source-notice").hidden = false;
    });
    return link;
  }
}

/** @param {number} microseconds @returns {string} */
function duration(microseconds) {
  return microseconds >= 1e6 ? `${(microseconds / 1e6).toFixed(2)} s` :
    `${(microseconds / 1e3).toFixed(microseconds < 1e3 ? 2 : microseconds < 1e5 ? 1 : 0)} ms`;
}

/** @param {Turn} turn @returns {string} what came of it, in a few words */
function gistOf(turn) {
  if (turn.outcome !== "done") return turn.outcome;
  const changes = turn.changes ?? [], named = changes.filter(change => change.kind !== "rest");
  const parts = ["changed", "added", "removed"].flatMap(verb => {
    const count = named.filter(change => change.verb === verb).length;
    return count > 0 ? [`${count.toLocaleString("en")} ${verb}`] : [];
  });
  if (parts.length === 0)
    parts.push(turn.kind === "read" ? "input" : turn.kind === "write" ? "output" :
      changes.length > 0 ? "declarations changed" : "no change");
  const remarks = turn.remarks.length + turn.omittedRemarks;
  return [...turn.spoils ? ["unsound IR"] : [], ...parts, ...remarks > 0 ? [counted(remarks, "remark")] : []].join(", ");
}

/** @param {Turn} turn @returns {string} */
function whyNoChanges(turn) {
  if (turn.outcome === "not run") return "It did not run, since the run had failed.";
  if (turn.changes?.length) return "No change matches the filter.";
  if (turn.outcome === "failed") return turn.changes ? "It had changed nothing by then." : "";
  if (turn.kind === "read") return "It read the program. Choose a later pass to see what that changed.";
  if (turn.kind === "write") return "It wrote the result.";
  return "It changed nothing.";
}

/**
 * @template T
 * @param {HTMLElement} pane @param {T[]} entries @param {(entry: T) => HTMLElement} render
 */
function appendInBatches(pane, entries, render) {
  const rest = entries.slice(BATCH);
  pane.append(...entries.slice(0, BATCH).map(render));
  if (rest.length === 0) return;
  const more = button(`Show more (${rest.length.toLocaleString("en")} left)`, "", () => {
    more.remove();
    appendInBatches(pane, rest, render);
  });
  pane.append(fill(more, {class: "more"}, []));
}

document.addEventListener("explorer-ready", event => {
  const explorer = /** @type {CustomEvent<Explorer>} */ (event).detail;
  if (explorer.extra?.turns) new Report(explorer, explorer.extra.turns);
});
