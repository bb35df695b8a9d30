// One view: a heading, a still figure, and a canvas over it for what moves.

import { element, setText } from "./dom.js";
import { saveImage } from "./image.js";
import { distance, drawMark, place } from "./marks.js";
import { optionControl } from "./options.js";
import { Pointer } from "./pointer.js";
import { projection } from "./projection.js";
import { write } from "./readouts.js";
import { Still } from "./still.js";

const HOVER = 16; // pixels

const isSolid = (spec) => spec.figure.includes('"scene":{');
// The last 3D view to leave the page. Starting WebGL afresh is most of a change of page.
let spare = null;

export class View {
  static for(player, spec) {
    if (!spare || !isSolid(spec)) return new View(player);
    const view = Object.assign(spare, { player, marks: null, shownOptions: null });
    spare = null;
    return view;
  }

  constructor(player) {
    this.player = player;
    this.title = element("span", { class: "title" });
    this.options = element("span", { class: "options" });
    this.plot = element("div", { class: "plot" });
    this.canvas = element("canvas", { class: "overlay", role: "img" });
    this.tip = element("div", { class: "tip", hidden: "" });
    const onpointerleave = () => this.hover(null);
    this.stage = element(
      "div",
      { class: "stage", onpointerleave },
      this.plot,
      this.canvas,
      this.tip,
    );
    this.caption = element("figcaption");
    const heading = element("div", { class: "heading" }, this.title, this.options);
    this.root = element("figure", { class: "view" }, heading, this.stage, this.caption);

    this.still = new Still(player.Plotly, this.plot, {
      onMove: () => this.reproject(),
      onSave: () => saveImage(player.Plotly, this),
    });
    this.pointer = new Pointer(this);
    this.sizes = new ResizeObserver(() => this.still.resize());
    this.sizes.observe(this.stage);
  }

  get solid() {
    return isSolid(this.spec);
  }

  /** Everything but the figure, which may take longer. */
  describe(spec, theme) {
    Object.assign(this, { spec, theme });
    Object.assign(this.root.dataset, { view: spec.name, pointer: spec.pointer ?? "" });
    setText(this.title, spec.title);
    setText(this.caption, spec.caption);
    this.canvas.setAttribute("aria-label", `${spec.title}. ${spec.caption}`);
    const options = JSON.stringify(spec.options);
    if (options === this.shownOptions || !this.player.report) return;
    this.shownOptions = options;
    const focused = this.options.contains(document.activeElement) && document.activeElement.name;
    this.options.replaceChildren(...spec.options.map((o) => optionControl(o, this.player.report)));
    if (focused) this.options.querySelector(`[name="${focused}"]`)?.focus();
  }

  async show() {
    const { spec } = this;
    // Redrawing a 3D scene would hold up a drag, so it waits for the end of one.
    if (!(this.solid && this.player.dragging && this.marks)) {
      await this.still.show(
        spec,
        this.theme,
        Boolean(this.pointer.drag && !this.pointer.drag.from),
      );
    }
    if (this.stage.classList.contains("spare")) {
      await this.still.resize();
      this.sizes.observe(this.stage);
      this.stage.classList.remove("spare");
    }
    this.marks = spec.marks;
    this.reproject();
  }

  released() {
    this.player.showViews();
  }

  reproject() {
    this.projection = projection(this.plot);
    this.placed = new Map();
    this.paint();
  }

  points(mark) {
    if (mark.shape !== "path") return place(mark, this.player.tick, this.projection);
    if (!this.placed.has(mark)) this.placed.set(mark, place(mark, 0, this.projection));
    return this.placed.get(mark);
  }

  get visibleMarks() {
    if (!this.projection || !this.marks) return [];
    return this.marks.filter((mark) => !this.player.legend.hidden.has(mark.runner));
  }

  paint() {
    const { canvas } = this;
    const { width = 0, height = 0 } = this.plot.layout ?? {};
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    this.paintOn(pen);
  }

  paintOn(pen) {
    if (!this.projection) return;
    const { tick, legend } = this.player;
    pen.save();
    pen.beginPath();
    pen.rect(...this.projection.box);
    pen.clip();
    for (const mark of this.visibleMarks) {
      const look = { ...legend.look(mark.runner, this.theme), tick, projection: this.projection };
      drawMark(pen, mark, this.points(mark), look);
    }
    pen.restore();
  }

  /** The point of any mark of this shape that is closest to a pixel, if one is within reach. */
  nearest(shape, pixel, reach) {
    let best = null;
    for (const mark of this.visibleMarks.filter((each) => each.shape === shape)) {
      this.points(mark).forEach((point, index) => {
        const away = distance(point, pixel);
        if (away < (best?.away ?? reach)) best = { mark, index, point, away };
      });
    }
    return best;
  }

  hover(pixel) {
    const near = pixel && this.nearest("path", pixel, HOVER);
    this.tip.hidden = !near;
    if (!near) return;
    const { runners } = this.player.scene;
    const { label, hover } = runners[near.mark.runner];
    const lines = hover.map((text) => write(text, near.index));
    this.tip.replaceChildren(
      element("div", {}, [...(runners.length > 1 && label ? [label] : []), ...lines].join("\n")),
    );
    const [x, y] = near.point;
    Object.assign(this.tip.style, { left: `${x}px`, top: `${y}px` });
    this.tip.classList.toggle("leftward", x > this.stage.clientWidth / 2);
    this.tip.classList.toggle("upward", y > this.stage.clientHeight / 2);
  }

  retire() {
    this.sizes.disconnect();
    this.root.remove();
    if (!this.solid) return this.still.destroy();
    spare?.still.destroy();
    spare = this;
    this.stage.classList.add("spare");
  }
}
