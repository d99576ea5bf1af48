// Counts down from what the bot last said was left. It never reads the phone's own time of day.

import { $, animate } from "./dom.js";
import { speak } from "./signals.js";
import { haptic } from "./telegram.js";
import { texts } from "./texts.js";

const TICK_MS = 100;
const WARNINGS = new Map([[60, "minute_left"], [10, "seconds_left"]]);

export class Clock {
  // `onTimeUp` is called as it reaches nought, which is a moment before the bot's result comes.
  constructor(onTimeUp) {
    this.onTimeUp = onTimeUp;
    setInterval(() => this.tick(), TICK_MS);
  }

  show(view) {
    if (view.stage !== this.view?.stage) this.seconds = null;
    this.view = view;
    this.endsAt = performance.now() + view.left_ms;
    this.tick();
  }

  get leftMs() {
    return this.view.stage === "paused" ? this.view.left_ms : Math.max(0, this.endsAt - performance.now());
  }

  tick() {
    if (this.view?.left_ms === undefined) return;
    const { leftMs, view, seconds: before } = this;
    $("bar").firstChild.style.transform = `scaleX(${view.whole_ms ? leftMs / view.whole_ms : 1})`;
    const seconds = (this.seconds = Math.ceil(leftMs / 1000));
    if (seconds === before) return;
    const running = view.stage === "running";
    $("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    $("play").dataset.haste = !running || seconds > 60 ? "none" : seconds > 10 ? "some" : "great";
    if (!running || before === null) return;
    if (seconds <= 10) animate($("clock"), "bump");
    if (WARNINGS.has(seconds) && seconds < before) {
      speak(texts[WARNINGS.get(seconds)]);
      haptic("warning");
    }
    if (!seconds) this.onTimeUp();
  }
}
