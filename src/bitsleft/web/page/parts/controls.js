// Buttons, switches and fields.

import { passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";

export const PLAIN_TEXT = {
  type: "text",
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: "false",
};

/** The first day of the real game, and a last one that keeps a year to four digits. */
export const DAY_FIELD = { type: "date", min: "2021-06-19", max: "2099-12-31" };

export const button = (label, onclick, more = {}) =>
  h("button.button", { type: "button", onclick, ...more }, label);

export const actions = (...controls) => h("div.actions", controls);

/** Return a button that sets and clears `passing[name]`, to show more of a list. */
export function showMore(name, label) {
  const open = Boolean(passing[name]);
  const more = { class: "quiet", "aria-expanded": open };
  return button(open ? "Show fewer" : label, () => setPassing({ [name]: !open }), more);
}

export function toggle(label, checked, change, note) {
  const onchange = (event) => change(event.target.checked);
  return h(
    "label.setting",
    { key: label },
    h("span", label, note && [" ", h("small", note)]),
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/** Return a row of buttons, of which one is pressed. `titles` has their labels by name. */
export function segments(label, titles, chosen, choose) {
  const segment = ([name, title]) =>
    button(title, () => choose(name), { "aria-pressed": name === chosen });
  const attributes = { role: "group", "aria-label": label };
  return h("div.segments", attributes, Object.entries(titles).map(segment));
}

/** Return a menu of `titles` by name. A value that is not among them is added. */
export function menu(label, titles, value, change) {
  const all = Object.entries({ ...titles, [value]: titles[value] ?? value });
  return h(
    "select",
    { "aria-label": label, value: String(value), onchange: (event) => change(event.target.value) },
    all.map(([name, title]) => h("option", { key: name, value: name }, title)),
  );
}

/** Return a form of one word. */
export function wordForm(label, action, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.elements.word.value.trim());
  };
  const field = { ...PLAIN_TEXT, name: "word", placeholder: label, "aria-label": label };
  return h(
    "form.word-form",
    { onsubmit },
    h("input", { ...field, required: true }),
    h("button.button", action),
  );
}

export function fileField(take, more = {}) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    // Otherwise the same file, once mended, could not be chosen again.
    target.value = "";
    if (files.length) take(files);
  };
  return h("input.unseen", { type: "file", onchange, ...more });
}

export const fileButton = (label, take, more = {}) =>
  h("label.button", more, label, fileField(([file]) => take(file)));

/** Return a file's name, short enough for a request. */
export const nameOf = (file) => [...file.name].slice(-60).join("");
