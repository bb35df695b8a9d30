// Text whose numbers follow the step on show.

import { element, setText } from "./dom.js";
import { valueAt } from "./scene.js";

const SUPERSCRIPTS = Object.fromEntries([..."-0123456789"].map((c, i) => [c, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[i]]));

export function write(text, tick) {
  return text.map((part) => (typeof part === "string" ? part : writeNumber(part, tick))).join("");
}

function writeNumber({ values, digits, signed }, tick) {
  const value = valueAt(values, tick);
  const sign = signed ? (value < 0 ? "− " : "+ ") : value < 0 ? "−" : "";
  return sign + magnitude(Math.abs(value), digits);
}

/** The same style as `number` in linreg/wording.py. */
export function magnitude(value, digits) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : "∞";
  if (value === 0) return "0";
  const [mantissa, exponent] = value.toExponential(Math.max(digits - 1, 0)).split("e");
  const power = Number(exponent);
  if (power < -4 || power >= 9) {
    return `${mantissa}×10${String(power).replace(/./g, (c) => SUPERSCRIPTS[c])}`;
  }
  const [whole, fraction] = value.toFixed(Math.max(digits - 1 - power, 0)).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

export class Readouts {
  constructor() {
    this.headline = element("div", { class: "headline" });
    this.worksheet = element("div", { class: "worksheet", tabindex: 0 });
    this.live = [];
  }

  describe({ equation, figures, worksheet }) {
    this.live = [];
    const follow = (tag, attributes, text) => {
      const node = element(tag, attributes);
      this.live.push([node, text]);
      return node;
    };
    this.headline.hidden = !equation.length && !figures.length;
    // A long equation has a line to itself, or the views would jump as its numbers changed length.
    const { length } = write(equation, Infinity);
    this.headline.classList.toggle("stacked", length > 56);
    this.headline.classList.toggle("long", length > 90);
    this.headline.replaceChildren(
      follow("span", { class: "equation" }, equation),
      element("span", { class: "figures" }, ...figures.map((text) => follow("span", {}, text))),
    );
    this.worksheet.hidden = !worksheet;
    if (!worksheet) return;
    const heads = worksheet.columns.map((name) => element("th", { scope: "col" }, name));
    const rows = worksheet.rows.map(([name, ...cells]) =>
      element(
        "tr",
        {},
        follow("th", { scope: "row" }, name),
        ...cells.map((c) => follow("td", {}, c)),
      ),
    );
    const table = element(
      "table",
      {},
      follow("caption", { class: "title" }, worksheet.title),
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", {}, ...rows),
    );
    this.worksheet.replaceChildren(table, element("div", { class: "note" }, worksheet.caption));
  }

  paint(tick) {
    for (const [node, text] of this.live) setText(node, write(text, tick));
  }
}
