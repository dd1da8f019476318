// One procedure or global that a pass changed, with its diff.
"use strict";

/**
 * @typedef {{added: number, removed: number, isCut: boolean, hunks: string}} Patch
 * @typedef {{kind: "procedure" | "global" | "rest", verb: "added" | "removed" | "changed",
 *            name: string, file: string, line: number, text: Patch, source?: Patch}} Change
 */

/** @param {Change} change @param {boolean} asText @returns {Patch} that form, if the page has it */
function patchOf({text, source}, asText) {
  return source && (!asText || (!text.hunks && source.hunks)) ? source : text;
}

/**
 * The diff is made when it is first opened.
 * @param {Change} change @param {boolean} asText @param {boolean} isOpen @param {Content} link
 * @returns {HTMLElement}
 */
function renderChange(change, asText, isOpen, link) {
  const patch = patchOf(change, asText), isText = patch === change.text;
  const title = change.kind === "rest" ? ["types and declarations"] :
    [span("faint", `${change.kind} `), span("name", change.name)];
  const element = make("details", {class: "change", "data-verb": change.verb},
    make("summary", {}, span("badge", change.verb), " ", ...title, " ", link,
         span("counts", span("faint", isText === asText ? "" : isText ? "as IR " : "as source "),
              span("plus", `+${patch.added}`), " ", span("minus", `−${patch.removed}`))));
  const complete = () => {
    if (element.childElementCount > 1) return;
    element.append(renderHunks(patch.hunks));
    if (patch.isCut)
      element.append(make("p", {class: "hint"}, "The diff is cut here, to keep the page small. " +
        "Use --only NAME, or suif diff on the files of --via-disk."));
  };
  element.addEventListener("toggle", complete);
  if (isOpen) complete();
  element.toggleAttribute("open", isOpen);
  return element;
}

/** @param {string} hunks in the unified format @returns {HTMLElement} */
function renderHunks(hunks) {
  const lines = hunks.split("\n").slice(1, -1).filter(line => line[0] !== "\\");
  const element = make("div", {class: "diff code"});
  for (let at = 0; at < lines.length;) {
    const take = (/** @type {string} */ sign) => {
      const start = at;
      while (lines[at]?.[0] === sign) at++;
      return lines.slice(start, at);
    };
    const removed = take("-"), added = take("+"), arePaired = removed.length === added.length;
    removed.forEach((line, index) => element.append(renderEdit("del", line, arePaired ? added[index] : "")));
    added.forEach((line, index) => element.append(renderEdit("ins", line, arePaired ? removed[index] : "")));
    if (removed.length + added.length > 0) continue;
    const line = lines[at++];
    element.append(line[0] === "@" ? make("div", {class: "gap"}, "⋯") : make("div", {}, `  ${line.slice(1)}`));
  }
  return element;
}

/**
 * Stresses the words in which a line differs from its counterpart.
 * @param {string} tag @param {string} line with its sign @param {string} other or ""
 * @returns {HTMLElement}
 */
function renderEdit(tag, line, other) {
  const wordsOf = (/** @type {string} */ text) => text.slice(1).match(/\w+|./gsu) ?? [];
  if (!other) return make(tag, {}, `${line[0]} ${line.slice(1)}`);
  const own = wordsOf(line), theirs = wordsOf(other), most = Math.min(own.length, theirs.length);
  let head = 0, tail = 0;
  while (head < most && own[head] === theirs[head]) head++;
  while (head + tail < most && own.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const part = (/** @type {number} */ from, /** @type {number} */ to) => own.slice(from, to).join("");
  const end = own.length - tail;
  return make(tag, {}, `${line[0]} ${part(0, head)}`, make("b", {}, part(head, end)), part(end, own.length));
}
