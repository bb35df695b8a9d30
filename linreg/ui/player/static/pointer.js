// Reports presses and drags on a view, in the data's coordinates.

import { distance } from "./marks.js";

const GRAB = 14; // pixels

export class Pointer {
  constructor(view) {
    Object.assign(this, { view, drag: null });
    const { stage } = view;
    stage.addEventListener("pointerdown", (event) => this.press(event));
    stage.addEventListener("pointermove", (event) => this.move(event));
    stage.addEventListener("pointerup", () => this.release());
    stage.addEventListener("pointercancel", () => this.release());
    stage.addEventListener("dblclick", (event) => this.remove(event));
    stage.addEventListener("contextmenu", (event) => this.remove(event));
    // Plotly would pan at the same time. With Shift held it gets the drag, and zooms.
    const keep = (event) => this.drag && event.stopPropagation();
    stage.addEventListener("mousedown", keep, true);
    stage.addEventListener("touchstart", keep, { capture: true, passive: true });
  }

  press(event) {
    const mode = this.view.spec.pointer;
    if (!mode || event.button || event.shiftKey || event.target.closest(".modebar")) return;
    const pixel = this.pixel(event);
    const handle = this.handleAt(pixel);
    if (!this.inside(pixel) || (mode === "handles" && handle === null)) return;
    this.view.stage.setPointerCapture(event.pointerId);
    this.drag = { handle, from: pixel, mode };
    // A finger may be about to scroll the page, so its press counts only once it lifts or drags.
    this.drag.waiting = handle === null && event.pointerType === "touch";
    if (handle === null && !this.drag.waiting) this.send("press", pixel);
  }

  move(event) {
    const pixel = this.pixel(event);
    if (!this.drag) {
      this.view.stage.classList.toggle("on-handle", this.handleAt(pixel) !== null);
      this.view.hover(this.inside(pixel) && !event.buttons ? pixel : null);
      return;
    }
    const { handle, from, mode, waiting } = this.drag;
    const slack = waiting ? 12 : 2;
    if (from && distance(from, pixel) < slack) return;
    if (waiting && Math.abs(pixel[1] - from[1]) > Math.abs(pixel[0] - from[0])) {
      this.drag = null;
    } else if (mode === "pick" || handle !== null) {
      Object.assign(this.drag, { from: null, waiting: false });
      this.view.hover(null);
      this.send("drag", pixel);
    }
  }

  release() {
    if (!this.drag) return;
    if (this.drag.waiting) this.send("press", this.drag.from);
    this.drag = null;
    this.view.released();
  }

  remove(event) {
    const pixel = this.pixel(event);
    const handle = this.handleAt(pixel);
    if (this.view.spec.pointer !== "edit" || handle === null) return;
    event.preventDefault();
    this.send("delete", pixel, handle);
  }

  send(action, [x, y], handle = this.drag.handle) {
    const [left, top, width, height] = this.view.projection.box;
    const within = (value, low, size) => Math.min(Math.max(value, low), low + size);
    const { player, projection, spec } = this.view;
    const point = projection.data(within(x, left, width), within(y, top, height));
    player.report({ action, view: spec.name, x: point[0], y: point[1], handle });
  }

  handleAt(pixel) {
    const near = this.view.nearest("handles", pixel, GRAB);
    return near ? near.index : null;
  }

  inside([x, y]) {
    const [left, top, width, height] = this.view.projection?.box ?? [];
    return x >= left && x <= left + width && y >= top && y <= top + height;
  }

  pixel(event) {
    const corner = this.view.stage.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }
}
