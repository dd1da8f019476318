// Making elements. Text only ever becomes text nodes, never markup.
"use strict";

/** @typedef {Node | string} Content */

/** @param {string} id @returns {HTMLElement} */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} T
 * @param {T} element @param {Record<string, string | number>} attributes @param {Content[]} content
 * @returns {T}
 */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const each of content) element.append(each);
  return element;
}

/**
 * @param {string} tag @param {Record<string, string | number>} [attributes]
 * @param {...Content} content @returns {HTMLElement}
 */
function make(tag, attributes = {}, ...content) {
  return fill(document.createElement(tag), attributes, content);
}

/**
 * @param {string} tag @param {Record<string, string | number>} [attributes]
 * @param {...Content} content @returns {SVGElement}
 */
function makeShape(tag, attributes = {}, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {string} className @param {...Content} content @returns {HTMLElement} */
function span(className, ...content) {
  return make("span", {class: className}, ...content);
}

/** @param {string} label @param {string} title @param {() => void} act @returns {HTMLElement} */
function button(label, title, act) {
  const element = make("button", {title}, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} what it hit */
function hit(event, selector) {
  return /** @type {Element} */ (event.target).closest(selector);
}

/** @param {KeyboardEvent} event @param {Record<string, () => void>} actions by key */
function obeyKey(event, actions) {
  if (
    event.defaultPrevented ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey ||
    !Object.hasOwn(actions, event.key)
  )
    return;
  event.preventDefault();
  actions[event.key]();
}

/** @param {string} text @param {number} limit @returns {string} on one line, and no longer */
function shorten(text, limit) {
  const line = text.slice(0, limit + 1).replace(/[\n\r\t]/g, " ");
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}

/** @param {number} count @param {string} one @param {string} [many] @returns {string} */
function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
