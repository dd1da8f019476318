// The panel that draws a procedure's control-flow graph.
"use strict";

/**
 * @typedef {{node: number, decision: number, steps: number[], successors: number[],
 *            choices: string[], cases?: string}} Block
 *   `choices` says what leads to each successor, if it is known. With `cases`, it is no block of
 *   the program but the label of an edge.
 */
/** @typedef {{id: number, text: string, isCaption: boolean}} BlockLine */

const LINE_HEIGHT = 17,
  CHARACTER_WIDTH = 7.55,
  PADDING = 5,
  LONGEST_STEP = 44;
const MOST_LINES = 20_000,
  ZOOM_STEP = 1.25,
  SMALLEST_READABLE = 0.7;

/**
 * The `do ... while (0)` of a macro never goes back, and would fill a graph with loops.
 * @param {Program} program @param {Block} block @returns {Block}
 */
function straighten(program, block) {
  const test = block.steps.at(-1) ?? NONE;
  const isOnce =
    test >= 0 &&
    block.decision === program.owner[test] &&
    program.text(test) === "0" &&
    program.classOf(block.decision).name === "do_while_statement" &&
    block.successors.length === 2;
  return isOnce
    ? {
        ...block,
        decision: NONE,
        steps: block.steps.slice(0, -1),
        successors: [block.successors[1]],
        choices: [],
      }
    : block;
}

/**
 * Leaves out the empty blocks that only lead on to another.
 * @param {Block[]} blocks @returns {Block[]}
 */
function dropEmptyBlocks(blocks) {
  const isKept = blocks.map(
    (block, index) =>
      index < 2 || block.steps.length > 0 || block.node >= 0 || block.successors.length > 1,
  );
  const leadsTo = blocks.map((block, index) =>
    isKept[index] ? index : (block.successors[0] ?? index),
  );
  const follow = (/** @type {number} */ start) => {
    const passed = new Set();
    let at = start;
    for (; !isKept[at] && !passed.has(at); at = leadsTo[at]) passed.add(at);
    isKept[at] = true;
    for (const each of passed) leadsTo[each] = at;
    return at;
  };
  blocks.forEach((block, index) => isKept[index] && block.successors.forEach(follow));
  let count = 0;
  const numbers = isKept.map(kept => (kept ? count++ : NONE));
  return blocks
    .filter((_, index) => isKept[index])
    .map(block => ({...block, successors: block.successors.map(each => numbers[follow(each)])}));
}

/** @param {Block} block @returns {boolean} */
function isTwoWay({choices}) {
  return choices.length === 2 && choices[0] === "true" && choices[1] === "false";
}

/**
 * Gives the choices that lead to one block a single edge, and leads it through a box for its label,
 * so that the layout keeps labels apart.
 * @param {Block[]} blocks @returns {Block[]}
 */
function addLabels(blocks) {
  const labels = /** @type {Block[]} */ ([]);
  const relabelled = blocks.map(block => {
    if (isTwoWay(block)) return block;
    const ways = /** @type {Map<number, string[]>} */ (new Map());
    block.successors.forEach((to, port) => {
      if (!ways.has(to)) ways.set(to, []);
      if (block.choices[port]) ways.get(to)?.push(block.choices[port]);
    });
    const successors = [...ways].map(([to, names]) => {
      if (names.length === 0) return to;
      const cases = names.join(", ");
      labels.push({node: NONE, decision: NONE, steps: [], successors: [to], choices: [], cases});
      return blocks.length + labels.length - 1;
    });
    return {...block, successors, choices: []};
  });
  return [...relabelled, ...labels];
}

class GraphPanel {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    this.program = explorer.program;
    /** @type {number | null} */
    this.procedure = null;
    /** @type {Map<number, SVGElement[]>} the lines of the drawing, by object, from the top down */
    this.steps = new Map();
    this.chosen = NONE;
    this.size = {width: 1, height: 1};
    this.scale = 1;
    this.title = make("h3", {id: "graph-title"});
    this.canvas = make("div", {
      id: "graph",
      class: "code",
      tabindex: 0,
      "aria-label": "Control-flow graph",
    });
    const zoomIn = () => this.zoom(this.scale * ZOOM_STEP),
      zoomOut = () => this.zoom(this.scale / ZOOM_STEP);
    const fit = () =>
      this.zoom(Math.min(this.fittingWidth(), (this.canvas.clientHeight - 4) / this.size.height));
    this.element = make(
      "div",
      {},
      make(
        "div",
        {class: "bar"},
        this.title,
        button("−", "Zoom out (-)", zoomOut),
        button("+", "Zoom in (+)", zoomIn),
        button("Fit", "Show it all (0)", fit),
      ),
      this.canvas,
    );
    this.canvas.addEventListener("click", event => {
      const step = hit(event, ".step");
      if (step) explorer.select(Number(step.dataset.step));
    });
    this.canvas.addEventListener("keydown", event =>
      obeyKey(event, {
        "+": zoomIn,
        "=": zoomIn,
        "-": zoomOut,
        0: fit,
        ArrowDown: () => this.move(1),
        ArrowUp: () => this.move(-1),
      }),
    );
  }

  /** @param {number} step */
  move(step) {
    const ids = [...this.steps.keys()];
    const next = ids[ids.indexOf(this.chosen) + step];
    if (next !== undefined) this.explorer.select(next, {isStep: true});
  }

  /** @returns {number} */
  fittingWidth() {
    return Math.min(1, (this.canvas.clientWidth - 16) / this.size.width);
  }

  /** @param {number} scale */
  zoom(scale) {
    const {canvas} = this,
      drawing = canvas.querySelector("svg");
    const [x, y] = [
      (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth,
      (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight,
    ];
    this.scale = Math.max(0.005, Math.min(scale, 3));
    if (drawing)
      fill(
        drawing,
        {width: this.size.width * this.scale, height: this.size.height * this.scale},
        [],
      );
    canvas.scrollTo(
      x * canvas.scrollWidth - canvas.clientWidth / 2,
      y * canvas.scrollHeight - canvas.clientHeight / 2,
    );
  }

  /** @param {number} id */
  show(id) {
    const {program} = this,
      procedure = program.enclosing(id, each => program.role(each) === Role.PROCEDURE);
    const isNew = procedure !== this.procedure;
    if (isNew) this.draw((this.procedure = procedure));
    for (const step of this.canvas.querySelectorAll(".chosen")) step.classList.remove("chosen");
    let shown = program.enclosing(
      id,
      each => this.steps.has(each) || each === procedure || program.role(each) === Role.CODE_LIST,
    );
    for (
      let part = id;
      !this.steps.has(shown) && id !== procedure && part < program.end[id];
      part++
    )
      shown = part;
    this.chosen = shown;
    const steps = this.steps.get(shown) ?? [];
    for (const step of steps) step.classList.add("chosen");
    const focus = steps[0] ?? (isNew ? this.canvas.querySelector(".block") : null);
    focus?.scrollIntoView(
      isNew ? {block: "center", inline: "center"} : {block: "nearest", inline: "nearest"},
    );
  }

  /** @param {string} text */
  excuse(text) {
    this.canvas.replaceChildren(make("p", {class: "hint"}, text));
  }

  /** @param {number} procedure or NONE */
  draw(procedure) {
    const {program} = this,
      bytes = program.graphs.get(procedure);
    this.steps.clear();
    this.title.textContent = procedure === NONE ? "" : program.name(procedure);
    if (!bytes) {
      return this.excuse(
        !program.isSound
          ? "There are no graphs, since the IR does not verify."
          : procedure === NONE
            ? "Choose something in a procedure to see its control flow."
            : "The code of this procedure is not in this page.",
      );
    }
    const reader = new Reader(bytes),
      hasHiddenEdges = reader.number() > 0,
      all = [];
    while (reader.hasMore()) {
      all.push({
        node: reader.object(),
        decision: reader.object(),
        steps: reader.list(() => reader.object()),
        successors: reader.list(() => reader.number()),
        choices: reader.list(() => program.strings.read(reader)),
      });
    }
    const kept = dropEmptyBlocks(all.map(block => straighten(program, block))),
      blocks = addLabels(kept);
    this.title.append(span("faint", ` · ${counted(kept.length, "block")}`));
    const isSmall = blocks.reduce((sum, block) => sum + block.steps.length + 1, 0) <= MOST_LINES;
    const lines = isSmall ? blocks.map((block, index) => this.linesOf(block, index)) : [];
    const layout =
      isSmall &&
      new Layout(
        blocks.map(({successors, cases}, index) => ({
          successors,
          isLabel: Boolean(cases),
          height: lines[index].length * LINE_HEIGHT + 2 * PADDING,
          width:
            Math.ceil(
              lines[index].reduce((most, line) => Math.max(most, line.text.length), 4) *
                CHARACTER_WIDTH,
            ) +
            4 * PADDING,
        })),
      );
    if (!layout || layout.isTooLarge) return this.excuse("This graph is too large to draw here.");

    this.size = layout;
    const drawing = makeShape(
      "svg",
      {viewBox: `0 0 ${layout.width} ${layout.height}`},
      makeShape(
        "marker",
        {
          id: "arrow",
          viewBox: "0 0 6 6",
          refX: 6,
          refY: 3,
          markerWidth: 6,
          markerHeight: 6,
          orient: "auto",
        },
        makeShape("path", {d: "M0 0L6 3L0 6z"}),
      ),
    );
    blocks.forEach((block, index) => drawing.append(this.drawEdges(layout, blocks, index)));
    const downward = [...blocks.keys()].sort(
      (a, b) => layout.spots[a].layer - layout.spots[b].layer,
    );
    for (const index of downward)
      drawing.append(this.drawBlock(layout, blocks[index], index, lines[index]));
    this.canvas.replaceChildren(
      hasHiddenEdges
        ? make("p", {class: "notice"}, "Jumps from other procedures, as by longjmp, are not drawn.")
        : "",
      drawing,
    );
    this.zoom(Math.max(SMALLEST_READABLE, this.fittingWidth()));
  }

  /** @param {Block} block @param {number} index @returns {BlockLine[]} */
  linesOf(block, index) {
    const {program} = this,
      caption = (/** @type {number} */ id, /** @type {string} */ text) => ({
        id,
        text,
        isCaption: true,
      });
    if (index < 2) return [caption(NONE, index === 0 ? "entry" : "exit")];
    if (block.cases) return [caption(NONE, shorten(block.cases, LONGEST_STEP))];
    const lines = block.steps
      .filter(id => id >= 0)
      .map(id => ({id, text: shorten(this.stepText(block, id), LONGEST_STEP), isCaption: false}))
      .filter(line => line.text);
    if (block.node >= 0)
      lines.unshift(caption(block.node, `${shortClass(program, block.node)} #${block.node}`));
    if (block.decision >= 0 && block.decision !== block.node) {
      const verdict = program.verdicts.get(block.decision)?.verdict;
      lines.push(
        caption(
          block.decision,
          shortClass(program, block.decision) + (verdict ? `: ${verdict}` : ""),
        ),
      );
    }
    return lines.length === 0 && block.successors.length > 1 ? [caption(NONE, "any of")] : lines;
  }

  /**
   * @param {Block} block
   * @param {number} id
   * @returns {string} empty if another line shows the step
   */
  stepText(block, id) {
    const {program} = this,
      owner = program.owner[id],
      index = loopIndex(program, id);
    if (id === this.procedure) return "return";
    if (index && id !== block.decision) {
      const followsLimits = block.steps.some(
        step => program.owner[step] === id && program.role(step) === Role.INSTRUCTION,
      );
      return `${followsLimits ? "first" : "next"} ${index}`;
    }
    if (program.role(id) !== Role.INSTRUCTION || owner === block.decision)
      return heading(program, id);
    if (loopIndex(program, owner) || program.classOf(owner).name === "ssa_phi_instruction")
      return "";
    const text = heading(program, id),
      isBare = /^\w+$/.test(text) && program.role(owner) !== Role.CODE_LIST;
    return isBare ? `${program.holder(id).name}: ${text}` : text;
  }

  /** @param {Layout} layout @param {Block[]} blocks @param {number} index @returns {SVGElement} */
  drawEdges(layout, blocks, index) {
    const group = makeShape("g"),
      block = blocks[index];
    block.successors.forEach((successor, port) => {
      const {x, y, isBack, path} = layout.edge(index, port),
        isLeft = x < layout.spots[index].x;
      const kind = isBack ? " back" : blocks[successor].cases ? " headless" : "";
      group.append(makeShape("path", {class: `edge${kind}`, d: path}));
      if (isTwoWay(block)) {
        group.append(
          makeShape(
            "text",
            {
              class: "outcome",
              x: x + (isLeft ? -5 : 5),
              y: y + 12,
              "text-anchor": isLeft ? "end" : "start",
            },
            block.choices[port],
          ),
        );
      }
    });
    return group;
  }

  /**
   * @param {Layout} layout
   * @param {Block} block
   * @param {number} index
   * @param {BlockLine[]} lines
   * @returns {SVGElement}
   */
  drawBlock(layout, block, index, lines) {
    const {x, layer, width, height} = layout.spots[index],
      verdict = this.program.verdicts.get(block.decision);
    const group = makeShape(
      "g",
      {
        class:
          (block.cases ? "cases" : "block") + (layout.unreached.has(index) ? " unreachable" : ""),
        transform: `translate(${x - width / 2} ${layout.tops[layer]})`,
      },
      makeShape("rect", {class: "box", width, height, rx: index < 2 ? height / 2 : 4}),
    );
    if (block.cases) group.append(makeShape("title", {}, block.cases));
    if (verdict)
      fill(group, {"data-verdict": verdict.verdict}, [makeShape("title", {}, verdict.reason)]);
    lines.forEach(({id, text, isCaption}, row) => {
      const y = PADDING + row * LINE_HEIGHT;
      const label = makeShape(
        "text",
        isCaption ? {class: "caption", x: width / 2, "text-anchor": "middle"} : {x: 2 * PADDING},
        text,
      );
      label.setAttribute("y", String(y + 13));
      if (id === NONE) return group.append(label);
      const step = makeShape(
        "g",
        {class: "step", "data-step": id},
        makeShape("rect", {x: 2, y, width: width - 4, height: LINE_HEIGHT}),
        label,
      );
      this.steps.set(id, [...(this.steps.get(id) ?? []), step]);
      group.append(step);
    });
    return group;
  }
}
