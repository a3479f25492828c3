// Finding and making elements. A string given to `make` is always text, and never markup.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {(Node | string)[]} children
 */
export function button(className, action, ...children) {
  return Object.assign(make("button", className, ...children), { type: "button", onclick: action });
}

/**
 * One of the large buttons of a dialog.
 * @param {string} label
 * @param {string} detail
 * @param {() => unknown} action
 */
export function choice(label, detail, action) {
  return button("choice", action, make("strong", "", label), make("small", "", ...prose(detail)));
}

/**
 * Any button closes the dialog before it acts, and so does a click outside.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnChoice(dialog) {
  /** @param {Event} event */
  const close = ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("button")))
      dialog.close();
  };
  dialog.addEventListener("click", close, { capture: true });
}

/**
 * Uses `aria-disabled`, because a `disabled` button loses the focus.
 * @param {HTMLElement} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  const control = element(id);
  control.addEventListener("click", () => control.ariaDisabled !== "true" && action());
}

/**
 * A message, with what stands between backticks set as code.
 * @param {string} message
 */
export function prose(message) {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", "", part) : part));
}
