// Small helpers for the document. Text goes in only as text, so a name can never become markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

// No name can hold a control character, so this one can mark where a name starts and ends.
const NAME_MARK = "\u0001";

/** @type {Map<string, string>} What each element was last given. A translator may have changed it. */
const given = new Map();

/** @type {(name: string) => string} Marks a name inside a text, so that it is never translated. */
export const named = (name) => NAME_MARK + name + NAME_MARK;

/** @param {string} text */
function pieces(text) {
  return text.split(NAME_MARK).map((piece, at) => (at % 2 ? create("bdi", piece, { translate: "no" }) : piece));
}

/**
 * Unchanged text is left alone, or it would be read out again and lose its translation.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (given.get(id) !== text) element(id).replaceChildren(...pieces(text));
  given.set(id, text);
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {Record<string, string>} attributes
 */
export function create(tag, text, attributes = {}) {
  const made = document.createElement(tag);
  made.append(...pieces(text));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * Unchanged children are left alone, so that they keep the focus and a tap in progress.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
export function setChildren(id, children) {
  const markup = children.map((child) => new XMLSerializer().serializeToString(child)).join("");
  if (given.get(id) !== markup) element(id).replaceChildren(...children);
  given.set(id, markup);
}
