// The part of a view that Plotly draws. It is redrawn only when it changes, and keeps its zoom.

import { camera, onRender, ranges } from "./projection.js";
import { themedFigure } from "./theme.js";

const NO_WEBGL = "This 3D view needs WebGL, which this browser has turned off or does not have.";
const ROOMY = { shape: 1.7, height: 320 }; // width over height, and pixels
const TOOLBAR = 26; // pixels
const touch = matchMedia("(pointer: coarse)").matches;
let webgl;

function hasWebGL() {
  webgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return webgl;
}

export class Still {
  /** `onMove` is called when pixels no longer mean what they did. */
  constructor(Plotly, plot, { onMove, onSave }) {
    Object.assign(this, { Plotly, plot, onMove, onSave, zoom: {} });
    plot.addEventListener("dblclick", () => this.view.pointer || this.reset());
  }

  /** With `pinned`, the axes stay where they are, as they must under a dragging pointer. */
  async show(view, theme, pinned = false) {
    const key = [view.figure, theme.dark, theme.font, pinned].join();
    if (key === this.key) return;
    const sameSubject = view.subject === this.view?.subject;
    if (!sameSubject) this.zoom = {};
    else if (this.zoom.turned) this.zoom.camera = camera(this.plot);
    Object.assign(this, { key, view, theme });
    await this.draw(pinned ? ranges(this.plot) : this.zoom);
  }

  async draw(kept) {
    const { data, layout } = themedFigure(this.view.figure, this.theme);
    if (layout.scene && !hasWebGL()) {
      this.destroy();
      this.plot.dataset.missing = NO_WEBGL;
      return;
    }
    delete this.plot.dataset.missing;
    if (layout.scene) {
      // In a narrow or low view the camera stands further back, or the labels would be cut off.
      const { eye, center } = layout.scene.camera;
      const { clientWidth: width, clientHeight: height } = this.plot;
      const lowness = Math.max(1, ROOMY.height / height);
      const back = Math.max((ROOMY.shape * height) / width, lowness ** 0.4);
      for (const name of "xyz") eye[name] *= back;
      center.z *= lowness ** 1.3; // the labels are below the figure, and do not shrink with it
      layout.scene.camera = kept.camera ?? layout.scene.camera;
    } else {
      for (const name of ["xaxis", "yaxis"]) layout[name].range = kept[name] ?? layout[name].range;
      if (touch) layout.margin.t = TOOLBAR; // which is always on show, with no pointer to hide from
      // A finger scrolls the page, and a drag on a view that takes the pointer is the player's.
      layout.dragmode = touch ? false : this.view.pointer ? "pan" : "zoom";
    }
    Object.assign(layout, { width: this.plot.clientWidth, height: this.plot.clientHeight });
    const fresh = !this.plot.on;
    await this.Plotly.react(this.plot, data, layout, this.config(Boolean(layout.scene)));
    if (fresh) this.listen();
    onRender(this.plot, this.onMove);
    this.onMove();
  }

  listen() {
    this.plot.on("plotly_relayout", (change) => {
      const keys = Object.keys(change).join();
      if (keys.includes("camera")) this.zoom.turned = true;
      if (keys.includes("axis.range")) this.zoom = ranges(this.plot);
      this.onMove();
    });
    this.plot.on("plotly_relayouting", this.onMove);
  }

  reset() {
    this.zoom = {};
    return this.draw(this.zoom);
  }

  async resize() {
    const { clientWidth: width, clientHeight: height, layout } = this.plot;
    if (!layout || !width || (width === layout.width && height === layout.height)) return;
    if (this.zoom.turned) this.zoom.camera = camera(this.plot);
    await this.draw(this.zoom);
  }

  config(solid) {
    const { home, camera: photo } = this.Plotly.Icons;
    // Plotly redraws from scratch if its configuration changes, so these are made once.
    this.buttons ??= [
      { name: "reset", title: "Reset the view", icon: home, click: () => this.reset() },
      { name: "save", title: "Save as an image", icon: photo, click: this.onSave },
    ];
    const zoom = solid ? ["tableRotation", "zoom3d"] : ["zoomIn2d", "zoomOut2d"];
    return {
      modeBarButtons: [[...zoom, ...this.buttons]],
      displaylogo: false,
      showSendToCloud: false,
      showTips: false,
      doubleClick: false,
      scrollZoom: false,
      showAxisRangeEntryBoxes: false,
      plotGlPixelRatio: Math.max(devicePixelRatio, 1.5),
    };
  }

  destroy() {
    this.Plotly.purge(this.plot);
  }
}
