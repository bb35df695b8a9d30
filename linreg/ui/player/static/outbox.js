// Sends the user's input to Python one event at a time: a flood would starve the reruns.

const PATIENCE = 3000; // milliseconds, after which an answer is taken to be lost

export class Outbox {
  constructor() {
    Object.assign(this, { waiting: [], awaited: null });
  }

  post(event) {
    // Only the newest position of a drag matters.
    if (event.action === "drag" && this.waiting.at(-1)?.action === "drag") this.waiting.pop();
    this.waiting.push(event);
    if (this.awaited === null) this.sendNext();
  }

  /** `id` is that of the last event that Python has dealt with. */
  answered(id) {
    if (this.awaited !== null && id === this.awaited) this.sendNext();
  }

  sendNext() {
    clearTimeout(this.timer);
    const event = this.waiting.shift();
    this.awaited = event ? Math.random() : null;
    if (!event) return;
    this.timer = setTimeout(() => this.sendNext(), PATIENCE);
    this.send({ ...event, id: this.awaited });
  }
}
