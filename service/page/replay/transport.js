// Stepping, scrubbing and playing through the frames.

import { paceFactor } from "../play/pace.js";
import { icon, isShortcut } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const FRAME_MS = 800;
const LEAST_FRAME_MS = 120;
const LINGER = { trick_won: 1.3, deal_started: 2, trump_chosen: 2, deal_scored: 4 };

export class Transport {
  #timer = null;
  #marks = h("div.marks");

  /** `onMove` is given each frame to show. Frames are numbered from 1, by their `seq`. */
  constructor(frames, onMove, signal) {
    Object.assign(this, { frames, onMove, at: 1 });
    const control = (name, label, onclick, look = "repeats") =>
      h(`button.${look}`, { "aria-label": label, title: label, onclick }, icon(name));
    const keys = {
      ArrowLeft: () => this.seek(this.at - 1),
      ArrowRight: () => this.seek(this.at + 1),
      PageUp: () => this.seek(this.#deals().findLast((seq) => seq < this.at) ?? 1),
      PageDown: () => this.seek(this.#deals().find((seq) => seq > this.at) ?? frames.length),
      Home: () => this.seek(1),
      End: () => this.seek(frames.length),
      " ": () => (this.#timer ? this.stop() : this.#play()),
    };
    const oninput = () => this.seek(this.slider.valueAsNumber);
    this.slider = h("input", {
      type: "range",
      min: 1,
      max: frames.length,
      "aria-label": "Position",
      oninput,
    });
    this.toggle = control("play", "Play", keys[" "], "primary");
    this.node = h(
      "div.transport",
      h("div.scrubber", this.#marks, this.slider),
      control("first", "Previous deal", keys.PageUp),
      control("previous", "Step back", keys.ArrowLeft),
      this.toggle,
      control("next", "Step forward", keys.ArrowRight),
      control("last", "Next deal", keys.PageDown),
    );

    function onKey(event) {
      const pressesAControl = event.key === " " && event.target.matches("button, summary");
      if (!isShortcut(event) || pressesAControl || !(event.key in keys)) return;
      event.preventDefault();
      keys[event.key]();
    }
    addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.stop());
  }

  seek(seq) {
    this.stop();
    this.#show(seq);
  }

  stop() {
    if (this.toggle.title !== "Play") this.#label("play", "Play");
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  /** Flag each `seq` above the slider, with a button that has its `label`. */
  mark(marks) {
    // Flags that would overlap stand side by side, so that each can be pressed.
    let earliest = "0px";
    const flags = marks
      .toSorted((a, b) => a.seq - b.seq)
      .map(({ seq, label }, index) => {
        const share = (seq - 1) / (this.frames.length - 1);
        const left = `max(${earliest}, ${share} * (100% - var(--thumb)) + (var(--thumb) - var(--flag)) / 2)`;
        earliest = `${left} + var(--flag)`;
        return h("button.repeats", {
          "--left": `min(${left}, 100% - ${marks.length - index} * var(--flag))`,
          "aria-label": label,
          title: label,
          onclick: () => this.seek(seq),
        });
      });
    fill(this.#marks, flags);
  }

  #deals() {
    return this.frames.filter(({ event }) => event.type === "deal_started").map(({ seq }) => seq);
  }

  #show(seq) {
    this.at = Math.min(Math.max(Math.trunc(seq), 1), this.frames.length);
    this.slider.value = this.at;
    this.slider.ariaValueText = `Event ${this.at} of ${this.frames.length}`;
    this.onMove(this.frames[this.at - 1]);
  }

  #play() {
    const advance = () => {
      this.#show((this.at % this.frames.length) + 1);
      if (this.at === this.frames.length) return this.stop();
      const linger = LINGER[this.frames[this.at - 1].event.type] ?? 1;
      this.#timer = setTimeout(advance, Math.max(FRAME_MS * paceFactor(), LEAST_FRAME_MS) * linger);
    };
    this.#label("pause", "Pause");
    advance();
  }

  #label(name, label) {
    Object.assign(fill(this.toggle, icon(name)), { title: label, ariaLabel: label });
  }
}
