// The switches and menus in a view's heading.

import { element } from "./dom.js";

export function optionControl({ name, label, value, choices, help }, report) {
  const choose = (chosen) => report({ action: "option", name, value: chosen });
  const attributes = { class: "option", title: help || label };
  if (!choices.length) {
    const onchange = (event) => choose(event.target.checked);
    const box = element("input", { type: "checkbox", name, onchange });
    box.checked = value;
    return element("label", attributes, box, label);
  }
  const onchange = (event) => choose(choices[event.target.selectedIndex][0]);
  const items = choices.map(([, text]) => element("option", {}, text));
  const menu = element("select", { ...attributes, name, "aria-label": label, onchange }, ...items);
  menu.selectedIndex = choices.findIndex(([choice]) => choice === value);
  return menu;
}
