// The panel of the chosen object: its tag, its bricks, and what refers to it.
"use strict";

const BRICKS_AT_ONCE = 12;

class DetailsPanel {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    const program = (this.program = explorer.program);
    /** @type {Referrer[]} */
    this.referrers = [];
    this.facts = make("div", {id: "details"});
    this.heading = make("h3", {id: "referrers-title", class: "bar"});
    this.list = new RowList(
      make("div", {id: "referrers", class: "code", role: "listbox", "aria-label": "References"}),
      index => {
        const {id, field} = this.referrers[index];
        return make(
          "div",
          {},
          ...title(program, id),
          span("field", `.${program.classOf(id).fields[field].name}`),
          "  ",
          whereabouts(program, id),
        );
      },
      (index, click) =>
        click ? explorer.select(this.referrers[index].id) : this.list.point(index),
    );
    this.list.element.addEventListener("keydown", event =>
      obeyKey(event, {
        Enter: () =>
          this.list.cursor !== NONE && explorer.select(this.referrers[this.list.cursor].id),
      }),
    );
    this.element = make("div", {}, this.facts, this.heading, this.list.element);
  }

  /** @param {number} id */
  show(id) {
    const {program} = this,
      cls = program.classOf(id),
      verdict = program.verdicts.get(id);
    const hadFocus = this.facts.contains(document.activeElement);
    this.facts.replaceChildren(make("h3", {}, ...title(program, id), span("faint", ` #${id}`)));
    const say = (/** @type {string} */ className, /** @type {string} */ text) =>
      text && this.facts.append(make("p", {class: className}, text));
    const tag = cls.tag.split(/(?<=\/)/).flatMap(part => [part, make("wbr")]);
    this.facts.append(make("p", {class: "code faint tag"}, ...tag));
    if (cls.genericOf) {
      say(
        "notice",
        `The dialect '${cls.dialect}' is not loaded. This object keeps its tag and bricks, ` +
          `and has the structure of ${cls.genericOf}.`,
      );
    }
    say("doc", cls.doc);
    say("faint", cls.properties.length > 0 ? `Properties: ${cls.properties.join(", ")}` : "");
    say("code excerpt", program.role(id) < Role.FILE ? "" : program.text(id));
    if (verdict) this.facts.append(verdictReason(verdict));
    this.facts.append(this.table(id));
    if (hadFocus) this.element.focus();

    this.referrers = program.referrers(id);
    this.heading.textContent =
      this.referrers.length === 0
        ? "Nothing refers to it"
        : `${counted(this.referrers.length, "reference")} to it`;
    this.element.scrollTop = this.list.element.scrollTop = 0;
    this.list.reset(this.referrers.length);
  }

  /** @param {number} id @returns {HTMLElement} */
  table(id) {
    const {program} = this,
      {fields} = program.classOf(id),
      table = make("table", {class: "code"});
    const bricks = fields.map(() => /** @type {number[]} */ ([]));
    program.eachBrick(id, (field, brick, slot) => {
      const isNumber = ["boolean", "enum", "natural"].includes(field.kind);
      if (isNumber || brick !== (field.kind === "ref" ? NONE : 0)) bricks[slot].push(brick);
    });
    for (const child of program.children(id)) bricks[program.slot[child]].push(child);
    const add = (
      /** @type {string} */ name,
      /** @type {string} */ kind,
      /** @type {Content} */ value,
    ) =>
      table.appendChild(
        make(
          "tr",
          {"data-field": name},
          make("th", {}, name),
          make("td", {class: "kind faint"}, kind),
          make("td", {}, value),
        ),
      );
    if (id > 0) {
      add(
        "(owner)",
        "",
        span("", linkTo(program, program.owner[id]), span("field", `.${program.holder(id).name}`)),
      );
    }
    if (program.file[id])
      add(
        "(position)",
        "",
        `${program.strings.at(program.file[id])}:${program.line[id]}:${program.column[id]}`,
      );
    fields.forEach((field, slot) => {
      if (field.isPlace) return;
      const row = add(
        field.name,
        field.kind + (field.isList ? "[]" : ""),
        this.values(field, bricks[slot], 0),
      );
      row.title = field.doc;
      row.classList.toggle("unset", bricks[slot].length === 0);
    });
    return table;
  }

  /** @param {Field} field @param {number[]} bricks @param {number} from @returns {HTMLElement} */
  values(field, bricks, from) {
    const {program} = this,
      to = Math.min(bricks.length, from * 4 + BRICKS_AT_ONCE);
    const values = make("div", {}, bricks.length === 0 ? "none" : "");
    for (const brick of bricks.slice(from, to)) {
      values.append(
        make(
          "div",
          {},
          field.kind === "ref" || field.kind === "own"
            ? linkTo(program, brick)
            : span("literal", brickText(program, field, brick)),
        ),
      );
    }
    if (to < bricks.length) {
      const more = button(`${(bricks.length - to).toLocaleString("en")} more`, "Show more", () => {
        const rest = this.values(field, bricks, to);
        more.replaceWith(rest);
        rest.querySelector("a")?.focus();
      });
      values.append(more);
    }
    return values;
  }
}
