/** Small helpers for the page. Text always goes in as text, never as markup. */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} "${id}".`);
  return found;
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) =>
  byId(id, HTMLButtonElement).addEventListener("click", action);

/** @type {(id: string) => string} */
export const chosen = (id) => byId(id, HTMLSelectElement).value;

/** @type {(id: string, text: string) => void} */
export const say = (id, text) => {
  byId(id, HTMLElement).textContent = text;
};

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(rate: number) => string} */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

/**
 * Where a pointer is, in an SVG's own units.
 * @param {SVGSVGElement} picture
 * @param {MouseEvent} event
 */
export function pointerIn(picture, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(
    picture.getScreenCTM()?.inverse(),
  );
}
