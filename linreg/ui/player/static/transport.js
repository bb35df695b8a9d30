// Play, pause, step, scrub and speed.

import { element, setText } from "./dom.js";
import { magnitude } from "./readouts.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const NOTCHES = 10000;
const KEYS = "Space plays and pauses. The arrow keys step, ten at a time with Shift.";
const STILL = { unit: "step", positions: [0], pace: [1], seconds: 0 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Transport {
  constructor(onTick) {
    Object.assign(this, { onTick, clock: STILL, tick: 0, time: 1, playing: false });
    const button = (text, attributes) => element("button", { type: "button", ...attributes }, text);
    const stepper = (text, name, by) =>
      button(text, { "aria-label": name, title: name, onclick: () => this.seek(this.tick + by) });
    this.button = button("Play", { class: "play", title: KEYS, onclick: () => this.toggle() });
    this.scrubber = element("input", {
      type: "range",
      max: NOTCHES,
      "aria-label": "Step on show",
      oninput: ({ target }) => this.seek(this.tickAt(target.value / NOTCHES)),
    });
    this.counter = element("span", { class: "counter" });
    const speeds = SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`));
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...speeds);
    this.speed.value = 1;
    this.root = element(
      "div",
      { class: "transport" },
      this.button,
      stepper("‹", "Previous step", -1),
      stepper("›", "Next step", 1),
      this.scrubber,
      this.counter,
      this.speed,
    );
  }

  get last() {
    return this.clock.positions.length - 1;
  }

  get position() {
    return this.clock.positions[this.tick];
  }

  /** A new result keeps the place on show, and the end stays the end. */
  describe(clock) {
    const place = this.tick === this.last ? Infinity : this.position;
    this.clock = clock ?? STILL;
    this.root.hidden = this.last === 0;
    this.tick = this.clock.positions.findLastIndex((position) => position <= place);
    if (!this.playing) this.time = this.clock.pace[this.tick];
  }

  tickAt(time) {
    return Math.max(
      0,
      this.clock.pace.findLastIndex((pace) => pace <= time + 1e-9),
    );
  }

  seek(tick) {
    this.pause();
    this.tick = Math.max(0, Math.min(tick, this.last));
    this.time = this.clock.pace[this.tick];
    this.onTick();
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.tick === this.last) this.seek(0);
    this.playing = true;
    setText(this.button, "Pause");
    let before = performance.now();
    const advance = (now) => {
      // With reduced motion, the picture changes twice a second and does not glide.
      if (!calm.matches || now - before > 500) {
        const seconds = Math.max(0, Math.min(now - before, calm.matches ? 600 : 100)) / 1000;
        this.time += (seconds * this.speed.value) / this.clock.seconds;
        before = now;
        this.tick = this.tickAt(this.time);
        this.onTick();
      }
      if (this.tick === this.last) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.playing = false;
    setText(this.button, "Play");
  }

  key(event) {
    const stride = event.shiftKey ? 10 : 1;
    const [back, on] = [this.tick - stride, this.tick + stride];
    const ticks = { ArrowLeft: back, ArrowRight: on, Home: 0, End: this.last };
    if (event.target === this.scrubber) Object.assign(ticks, { ArrowDown: back, ArrowUp: on });
    if (event.target.matches("select") || event.altKey || event.metaKey || !this.last) return;
    if (event.key in ticks) this.seek(ticks[event.key]);
    else if (event.key === " " && !event.target.matches("button, [type=checkbox]")) this.toggle();
    else return;
    event.preventDefault();
  }

  paint() {
    const { unit, positions } = this.clock;
    const write = (value) => magnitude(value, Number.isInteger(value) ? 0 : 3);
    const text = `${unit} ${write(this.position)} of ${write(positions[this.last])}`;
    setText(this.counter, text);
    this.scrubber.value = this.time * NOTCHES;
    this.scrubber.setAttribute("aria-valuetext", text);
  }
}
