// Small helpers for the document. Text goes in only as text, so a name can never become markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Unchanged text is left alone, or a screen reader would read it out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {Record<string, string>} attributes
 */
export function create(tag, text, attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * Unchanged children are left alone, so that they keep the focus and a tap in progress.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
export function setChildren(id, children) {
  const old = element(id).children;
  if (old.length !== children.length || children.some((child, i) => !child.isEqualNode(old[i]))) {
    element(id).replaceChildren(...children);
  }
}
