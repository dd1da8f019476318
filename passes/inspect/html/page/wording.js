// Putting objects into words, the same way in every view.
"use strict";

const LONGEST_BRICK = 40;

/** @param {Program} program @param {number} id @returns {string} what a reference to it shows */
function shortName(program, id) {
  if (id === OUTSIDE) return "?";
  return shownName(program, id) || `${program.classOf(id).name} #${id}`;
}

/** @param {Program} program @param {number} id @returns {string} empty if it has none */
function shownName(program, id) {
  const role = program.role(id);
  return role === Role.NODE
    ? `#${id}`
    : shorten(
        ((role === Role.TYPE || role === Role.SYMBOL) && program.text(id)) || program.name(id),
        60,
      );
}

/** @param {Program} program @param {number} id @returns {string} such as "for" */
function shortClass(program, id) {
  return program.classOf(id).name.replace(/^(c|fortran)_|_(statement|instruction)$/g, "");
}

/**
 * @param {Program} program
 * @param {number} id
 * @param {...Content} content
 * @returns {HTMLElement}
 */
function linkTo(program, id, ...content) {
  if (id === OUTSIDE) return span("faint", "(not in this page)");
  return make(
    "a",
    {href: `#${id}`, "data-object": id},
    ...(content.length > 0 ? content : [shortName(program, id)]),
  );
}

/**
 * @param {Program} program
 * @param {Field} field no reference
 * @param {number} brick
 * @returns {string}
 */
function brickText(program, field, brick) {
  switch (field.kind) {
    case "boolean":
      return brick ? "true" : "false";
    case "enum":
      return field.values[brick] ?? String(brick);
    case "natural":
      return String(brick);
    case "string":
      return JSON.stringify(program.strings.at(brick));
    default:
      return program.strings.at(brick);
  }
}

/** @param {Program} program @param {Field} field @param {number} brick @returns {boolean} */
function isBlank(program, field, brick) {
  if (field.kind === "ref") return brick === NONE;
  return field.kind === "string" ? program.strings.at(brick) === "" : brick === 0;
}

/** @param {Verdict} verdict @returns {HTMLElement} */
function verdictBadge({verdict, reason}) {
  return make("span", {class: "badge", "data-verdict": verdict, title: reason}, verdict);
}

/** @param {Verdict} verdict @returns {HTMLElement} */
function verdictReason(verdict) {
  return make(
    "p",
    {class: "reason", "data-verdict": verdict.verdict},
    verdictBadge(verdict),
    " ",
    verdict.reason,
  );
}

/** @param {Program} program @param {number} id @returns {Content[]} */
function badges(program, id) {
  const verdict = program.verdicts.get(id),
    {genericOf} = program.classOf(id);
  return [
    ...(genericOf ? [" ", span("badge generic", `generic ${genericOf}`)] : []),
    ...(verdict ? [" ", verdictBadge(verdict)] : []),
  ];
}

/** @param {Program} program @param {number} id @returns {Content[]} its class, name and badges */
function title(program, id) {
  const name = shownName(program, id);
  return [
    span("class", program.classOf(id).name),
    ...(name ? [" ", span("name", name)] : []),
    ...badges(program, id),
  ];
}

/** @param {Program} program @param {number} id @returns {Content[]} the bricks that say most */
function mainBricks(program, id) {
  const bricks = /** @type {Content[]} */ ([]),
    type = /** @type {Content[]} */ ([]);
  const {role} = program.classOf(id);
  if (program.depth[id] < 2 || program.isDefinition(id) || (role === Role.TYPE && program.text(id)))
    return [];
  program.eachBrick(id, (field, brick) => {
    const isOperator = field.kind === "enum" && field.name === "operator";
    if (
      (isBlank(program, field, brick) && !isOperator) ||
      field.name === "name" ||
      bricks.length > 12
    )
      return;
    if (field.kind === "ref" && field.name === "type")
      type.push(span("faint", " : "), span("faint", shortName(program, brick)));
    else if (field.kind === "ref" && field.name !== "definition")
      bricks.push(
        field.name === "destinations" ? " → " : " ",
        fill(linkTo(program, brick), {tabindex: -1}, []),
      );
    else if (field.kind === "boolean")
      bricks.push(" ", span("faint", field.name.replace(/^is_/, "")));
    else if (field.kind !== "ref")
      bricks.push(" ", span("literal", shorten(brickText(program, field, brick), LONGEST_BRICK)));
  });
  return [...bricks, ...type];
}

/** @param {Program} program @param {number} id @returns {string} such as "main, a.c:12" */
function whereabouts(program, id) {
  const place = program.place(id);
  const outer = program.enclosing(program.owner[id], each => program.isDefinition(each));
  return [
    outer === NONE ? "" : program.name(outer),
    place ? `${place.file.replace(/.*\//s, "")}:${place.line}` : "",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Program} program
 * @param {number} id
 * @returns {string} if it is a counted loop, or empty
 */
function loopIndex(program, id) {
  const index = program.role(id) === Role.LOOP ? program.brick(id, "index", "ref") : NONE;
  return index < 0 ? "" : shortName(program, index);
}

/**
 * @param {Program} program
 * @param {number} id
 * @returns {string} its text, less any lists of code
 */
function heading(program, id) {
  if (program.textIndex[id]) return program.text(id);
  if (program.isDefinition(id)) return definitionHeading(program, id);
  const parts = /** @type {[string, string][]} */ ([]),
    word = shortClass(program, id);
  // It has no text if it holds a statement expression, and "eval" would say nothing.
  const instruction =
    program.classOf(id).name === "eval_statement" &&
    program.children(id).find(child => program.role(child) === Role.INSTRUCTION);
  if (instruction) return heading(program, instruction);
  for (const child of program.children(id))
    if (program.textIndex[child])
      parts.push([program.holder(child).name, program.text(child).replace(/;$/, "")]);
  const texts = parts.map(([, text]) => text),
    index = loopIndex(program, id);
  if (index) return `${word} ${index} = ${texts.join(", ")}`;
  if (program.role(id) === Role.LOOP && texts.length === 3) return `${word} (${texts.join("; ")})`;
  program.eachBrick(id, (field, brick) => {
    if (field.kind === "ref" && brick >= 0 && field.name !== "type")
      parts.push([field.name, shortName(program, brick)]);
  });
  const shown = parts
    .slice(0, 8)
    .map(([name, text]) => (parts.length > 1 ? `${name}: ${text}` : text));
  return (
    (program.role(id) === Role.NODE ? `${word} #${id}` : word) +
    (shown.length > 0 ? ` (${shown.join(", ")})` : "")
  );
}

/** @param {Program} program @param {number} id @returns {string} */
function definitionHeading(program, id) {
  const parameters = /** @type {string[]} */ ([]);
  program.eachBrick(id, (field, brick) => {
    if (field.kind === "ref" && field.name === "parameters" && brick >= 0)
      parameters.push(program.name(brick));
  });
  if (program.role(id) === Role.PROCEDURE)
    return `procedure ${program.name(id)}(${parameters.join(", ")})`;
  const value = program.children(id).find(child => program.textIndex[child]);
  return `variable ${program.name(id) || "(unnamed)"}${value ? ` = ${program.text(value)}` : ""}`;
}
