// Views describe elements with `h`, and `draw` changes the document to match. Elements that stay
// keep their focus, their typed text and a click in progress. Text is only ever set as text.

const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();
let toReveal = null;

/**
 * Describe an element: h("p.note", {title}, "text", [more]). The attributes may be left out.
 * `class` may be a list, whose false entries are dropped. Each time that the attribute `reveal`
 * takes a new value, the element is scrolled into view.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasAttributes = rest[0]?.constructor === Object;
  const { key, ...attributes } = hasAttributes ? rest.shift() : {};
  attributes.class = [...classes, attributes.class].flat().filter(Boolean).join(" ") || null;
  return new Described(tag, `${selector} ${key ?? ""}`, attributes, rest);
}

class Described {
  constructor(tag, kind, attributes, children) {
    Object.assign(this, { tag, kind, attributes, children });
  }
}

/** Make an element's children those described. */
export function draw(parent, described) {
  const focused = [];
  for (let at = document.activeElement; parent.contains(at); at = at.parentElement) {
    focused.push(at);
  }
  toReveal = null;
  drawChildren(parent, [described]);
  if (document.activeElement === document.body || document.activeElement?.disabled) {
    refocus(focused);
  }
  toReveal?.scrollIntoView({ block: "nearest" });
}

/** Focus an element that changed places, or else what is left of those around it. */
function refocus(outwards) {
  const kept = outwards.find((element) => element.checkVisibility() && !element.disabled);
  if (kept?.tabIndex < 0) kept.tabIndex = -1;
  kept?.focus({ preventScroll: true });
}

function drawChildren(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = drawn.get(node)?.kind ?? "text";
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(node);
  }
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  const nodes = wanted.map((child) =>
    child instanceof Described
      ? drawElement(spare.get(child.kind)?.shift() ?? document.createElement(child.tag), child)
      : drawText(spare.get("text")?.shift() ?? document.createTextNode(""), String(child)),
  );
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

function drawText(node, text) {
  if (node.data !== text) node.data = text;
  return node;
}

function drawElement(element, described) {
  const before = drawn.get(element)?.attributes ?? {};
  drawn.set(element, described);
  drawChildren(element, described.children);
  for (const name of Object.keys({ ...before, ...described.attributes })) {
    const value = described.attributes[name];
    if (value !== before[name] || name === "checked") setAttribute(element, name, value);
  }
  return element;
}

function setAttribute(element, name, value) {
  // An option that lacks the attribute takes its value from its text, which may change.
  const isProperty = PROPERTIES.has(name) && element.localName !== "option";
  if (name.startsWith("on") || isProperty) {
    // Even its own value, set again, would end a field's composing of an accent.
    if (element[name] !== value) element[name] = value ?? null;
  } else if (name === "reveal") toReveal = value ? element : toReveal;
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
