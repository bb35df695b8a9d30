// The player: linked views on one clock. Python works out every number; this only shows them.

import { element, painted } from "./dom.js";
import { Legend } from "./legend.js";
import { Readouts } from "./readouts.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";
import { View } from "./view.js";

export class Player {
  /** `report` receives what the user does. Without it, as in a saved page, nothing is editable. */
  constructor(parent, Plotly, report = null) {
    Object.assign(this, { Plotly, report, views: [], drawing: Promise.resolve() });
    this.transport = new Transport(() => this.paint());
    this.legend = new Legend(() => this.paint());
    this.readouts = new Readouts();
    this.grid = element("div", { class: "views" });
    this.root = element(
      "div",
      { class: "linreg-player", tabindex: -1, onkeydown: (event) => this.transport.key(event) },
      this.readouts.headline,
      this.transport.root,
      this.legend.root,
      this.grid,
      this.readouts.worksheet,
    );
    this.root.dataset.drawn = 0;
    this.root.player = this;
    parent.append(this.root);
  }

  get tick() {
    return this.transport.tick;
  }

  get dragging() {
    return this.views.some((view) => view.pointer.drag);
  }

  /** Shows an unpacked payload. Of those that arrive during a redraw, only the newest is drawn. */
  show(payload) {
    this.newest = payload;
    return this.enqueue(() => this.newest === payload && this.draw(payload));
  }

  showViews() {
    return this.enqueue(() => this.drawViews());
  }

  enqueue(job) {
    this.drawing = this.drawing.then(() => this.root.isConnected && job()).catch(reportError);
    return this.drawing;
  }

  async draw(payload) {
    const theme = readTheme(this.root, payload.dark);
    const { scene } = payload;
    this.scene = scene;
    // Pages may hold several sets of figures; the player proper is the one with runs in it.
    this.root.dataset.testid = scene.clock ? "player" : "figures";
    this.transport.describe(scene.clock);
    this.legend.describe(scene.runners, theme);
    this.readouts.describe(scene);
    for (const view of this.views.splice(scene.views.length)) view.retire();
    while (this.views.length < scene.views.length) {
      this.views.push(View.for(this, scene.views[this.views.length]));
      this.grid.append(this.views.at(-1).root);
    }
    this.grid.dataset.count = scene.views.length;
    scene.views.forEach((spec, i) => {
      this.views[i].describe(spec, theme);
    });
    this.paintText();
    this.fitWindow();
    await this.drawViews();
    await painted();
    this.root.dataset.drawn = Number(this.root.dataset.drawn) + 1;
  }

  /** Tells the style sheet how much of the window is taken by whatever is above the views. */
  fitWindow() {
    let top = this.grid.getBoundingClientRect().top;
    for (let node = this.grid; node; node = node.parentElement) top += node.scrollTop;
    this.root.style.setProperty("--above-views", `${Math.round(top) + 20}px`);
  }

  /** The 2D views reach the screen first, since a 3D one can take much longer. */
  async drawViews() {
    for (const view of this.views.filter((each) => !each.solid)) await view.show();
    for (const view of this.views.filter((each) => each.solid)) {
      if (view.spec.figure !== view.still.view?.figure && !this.dragging) await painted();
      await view.show();
    }
  }

  paint() {
    this.paintText();
    for (const view of this.views) view.paint();
  }

  paintText() {
    this.root.dataset.step = this.transport.position;
    this.transport.paint();
    this.readouts.paint(this.tick);
  }

  destroy() {
    this.transport.pause();
    this.root.remove();
    this.drawing.then(() => {
      for (const view of this.views) view.retire();
    });
  }
}
