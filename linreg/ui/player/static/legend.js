// One legend for every view: a click hides a run, and pointing at it highlights it.

import { element } from "./dom.js";
import { drawSwatch } from "./marks.js";

export class Legend {
  constructor(onChange) {
    Object.assign(this, { onChange, runners: [], hidden: new Set(), highlighted: null });
    this.root = element("div", { class: "legend", role: "group", "aria-label": "Runs" });
  }

  describe(runners, theme) {
    const key = JSON.stringify([runners.map((r) => [r.label, r.colour]), theme.dark]);
    if (runners.length !== this.runners.length) this.hidden.clear();
    this.runners = runners;
    if (key === this.key) return;
    Object.assign(this, { key, highlighted: null });
    this.root.hidden = runners.length < 2 || !runners[0].label;
    this.root.replaceChildren(...runners.map((_, index) => this.entry(index, theme)));
  }

  /** How a run's marks are drawn now. Marks of no run are in the colour of text. */
  look(index, theme) {
    const { colour = theme.ink, variant = 0 } = this.runners[index] ?? {};
    const chosen = this.hidden.has(this.highlighted) ? null : this.highlighted;
    const dimmed = index !== null && chosen !== null && index !== chosen;
    const width = index === chosen && index !== null ? 3 : this.runners.length > 1 ? 1.75 : 2.25;
    return {
      colour: theme.swaps[colour] ?? colour,
      variant,
      theme,
      width,
      strength: dimmed ? 0.15 : 1,
    };
  }

  entry(index, theme) {
    const swatch = element("canvas", { width: 64, height: 32, "aria-hidden": true });
    const pen = swatch.getContext("2d");
    pen.scale(2, 2);
    drawSwatch(pen, this.look(index, theme));
    const highlight = (chosen) => () => {
      this.highlighted = chosen;
      this.onChange();
    };
    const onclick = ({ currentTarget }) => {
      if (!this.hidden.delete(index)) this.hidden.add(index);
      currentTarget.setAttribute("aria-pressed", !this.hidden.has(index));
      this.onChange();
    };
    const attributes = {
      type: "button",
      title: "Click to hide or show this run",
      "aria-pressed": !this.hidden.has(index),
      onclick,
      onpointerenter: highlight(index),
      onpointerleave: highlight(null),
      onfocus: (event) => event.target.matches(":focus-visible") && highlight(index)(),
      onblur: highlight(null),
    };
    return element("button", attributes, swatch, this.runners[index].label);
  }
}
