// The panel that lists the loops, with what `parallelize` would say of each.
"use strict";

class LoopsPanel {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    const program = (this.program = explorer.program);
    this.loops = [...program.verdicts].sort(([a], [b]) => a - b);
    this.shown = this.loops;
    this.reason = make("div", {id: "loop-reason"});
    this.list = new RowList(
      make("div", {id: "loops", role: "listbox", "aria-label": "Loops"}),
      index => {
        const [id, verdict] = this.shown[index];
        return make(
          "div",
          {},
          verdictBadge(verdict),
          " ",
          whereabouts(program, id),
          "  ",
          span("faint", shorten(verdict.reason, 70)),
        );
      },
      (index, click) => explorer.select(this.shown[index][0], {isStep: !click}),
    );

    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const [, {verdict}] of this.loops) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    const filter = /** @type {HTMLSelectElement} */ (
      make(
        "select",
        {id: "verdicts", "aria-label": "Verdict"},
        make("option", {value: ""}, `All (${this.loops.length})`),
        ...[...counts].map(([value, count]) => make("option", {value}, `${value} (${count})`)),
      )
    );
    filter.addEventListener("change", () => {
      this.shown = this.loops.filter(([, {verdict}]) => !filter.value || verdict === filter.value);
      this.show(explorer.selected);
    });
    const excuse = !program.isSound
      ? "Loops are not judged, since the IR does not verify."
      : !program.wasJudged
        ? "This page was written without verdicts on loops."
        : program.fault
          ? `Loops could not be judged: ${program.fault}`
          : "There are no loops.";
    this.element =
      this.loops.length === 0
        ? make("div", {}, make("p", {class: "hint"}, excuse))
        : make(
            "div",
            {},
            make("div", {class: "bar"}, filter, span("faint", "What parallelize would say")),
            this.list.element,
            this.reason,
          );
  }

  /** @param {number} id */
  show(id) {
    const loop = this.program.enclosing(id, each => this.program.verdicts.has(each));
    const verdict = this.program.verdicts.get(loop);
    this.reason.replaceChildren(verdict ? verdictReason(verdict) : "");
    this.list.reset(
      this.shown.length,
      this.shown.findIndex(([each]) => each === loop),
    );
  }
}
