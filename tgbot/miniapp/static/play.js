// The sprint itself: the clue, the board, one's own clues, and each outcome as it lands.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { $, animate, button, element, fill, fit, names, picture, pictures, signed } from "./dom.js";
import { Hand } from "./hand.js";
import { drawTeam } from "./panel.js";
import { burst, speak, toast } from "./signals.js";
import { haptic } from "./telegram.js";
import { texts } from "./texts.js";
import { drawTray, fitTray } from "./tray.js";

const IDEA_GAP_PX = 6;

export class Play {
  constructor(ask) {
    const field = $("text");
    const hand = (this.hand = new Hand(field, { ask, say: toast, onChange: () => this.draw() }));
    this.board = new Board((number) => hand.tap(number));
    this.clock = new Clock(() => this.draw());
    // Each player is offered the pairs in an order of their own, so that few pick the same.
    this.luck = Array.from({ length: 78 }, Math.random);

    field.oninput = () => hand.onInput();
    field.onpointerdown = () => hand.change({ aim: "give" });
    field.onblur = () => field.value || hand.pair.length || hand.change({ aim: null });
    $("composer").onsubmit = (event) => {
      event.preventDefault();
      hand.send();
    };
    $("drop").onclick = () => hand.cancel();
    $("asked").onclick = ({ target }) => {
      if (target !== $("next")) return hand.change({ aim: "answer" });
      const { asked, waiting } = this.view;
      return hand.turnTo((waiting.find(({ clue }) => clue > asked.clue) ?? waiting[0]).clue);
    };
    // A tap leaves the focus in the field, or the keyboard would drop and move the board.
    $("play").onmousedown = (event) => event.target === field || event.preventDefault();
    document.onkeydown = (event) => this.onKey(event);
    const sizes = new ResizeObserver(() => this.refit());
    for (const id of ["board", "card"]) sizes.observe($(id));
    document.fonts.addEventListener("loadingdone", () => this.refit());
  }

  show(view) {
    const before = this.view?.match === view.match ? this.view : null;
    this.view = view;
    this.hand.show(view);
    this.clock.show(view);
    if (view.stage === "over" || view.stage === "lobby") return;
    this.board.show(view.board);
    this.draw();
    if (view.stage === "running") this.tellNews(view, before);
  }

  tellNews(view, before) {
    if (before?.stage === "ready" || before?.stage === "queued") {
      burst(texts.go, "go");
      speak(texts.go);
      haptic("heavy");
    }
    const known = before?.outcomes[before.outcomes.length - 1]?.number ?? 0;
    const landed = before ? view.outcomes.filter(({ number }) => number > known) : [];
    for (const { fate, pair, story } of landed) {
      const points = signed(fate === "right" ? 1 : -1);
      this.board.flash(pair, fate);
      animate($("score"), "bump");
      animate($("latest"), "rise");
      burst(points, fate);
      speak(`${points}. ${story}. ${texts.score}: ${signed(view.score)}`);
      haptic(fate === "right" ? "success" : "error");
    }
    const isGone = ({ clue }) => !view.own.some((own) => own.clue === clue) && clue !== this.hand.takenBack;
    const wasAnswered = (own) => view.outcomes.some(({ word }) => word === own.word);
    const lostPair = (own) => landed.some(({ pair }) => String(pair) === String(own.pair));
    if (before?.own.some((own) => isGone(own) && lostPair(own) && !wasAnswered(own))) toast(texts.pair_taken);
    if (view.asked && view.asked.clue !== before?.asked?.clue) {
      animate($("asked"), "rise");
      speak(`${view.asked.says}: ${view.asked.word}`);
      if (!landed.length) haptic("medium");
    }
  }

  draw() {
    const { view, hand } = this;
    if (!view?.board.length) return;
    const running = view.stage === "running";
    const isTimeUp = running && !this.clock.leftMs;
    Object.assign($("play").dataset, { stage: view.stage, aim: hand.giving ? "give" : "answer" });
    const heading = isTimeUp ? texts.time_up : view.heading;
    if (fill($("heading"), heading, () => [heading])) fit($("heading"), 10);
    $("score-box").hidden = view.score === undefined;
    $("score").textContent = signed(view.score ?? 0);
    this.board.mark(running ? hand.picked : [], (number) => !running || hand.isOpen(number), hand.locked);
    this.drawCard();
    drawTray(view, hand);
    this.drawComposer();
  }

  drawCard() {
    const { view, hand } = this;
    const { asked, board } = view;
    drawTeam($("team"), view.team);
    $("asked").hidden = !asked;
    $("idle").hidden = Boolean(asked) || view.stage !== "running";
    $("next").hidden = hand.giving || !view.waiting.length;
    $("answer").hidden = !hand.giving;
    if (asked) {
      $("says").textContent = asked.says;
      if (fill($("word"), [asked.word, $("next").hidden, hand.giving], () => [asked.word])) fit($("word"), 9);
      return;
    }
    const { picked, hasWord } = hand;
    const whole = picked.length === 2;
    $("prompt").textContent = whole ? texts.your_pair : hasWord ? texts.tap_two : texts.pick_pair;
    const rank = ([a, b]) => this.luck[10 * a + b];
    const offered = hand.pairs.filter((pair) => picked.every((number) => pair.includes(number)));
    const ideas = offered.sort((a, b) => rank(a) - rank(b));
    const { clientWidth: room, clientHeight: height } = $("ideas");
    const shown = ideas.slice(0, Math.floor((room + IDEA_GAP_PX) / (height * 1.75 + IDEA_GAP_PX)));
    const draw = (pair) => button("idea", names(board, pair), () => hand.locked || hand.choose(pair), pictures(board, pair));
    const redrawn = fill($("ideas"), [board, whole ? picked : shown], () =>
      whole ? [element("b", "", names(board, picked))] : shown.map(draw),
    );
    if (redrawn && whole) fit($("ideas").firstChild, 9);
  }

  drawComposer() {
    const { view, hand } = this;
    const pair = hand.typedPair ?? hand.pair;
    const begun = pair.length > 0 || hand.hasWord;
    $("field").classList.toggle("aimed", hand.giving && (begun || hand.aim === "give"));
    $("drop").hidden = !begun;
    fill($("drop"), [view.board, pair], () => [
      element("span", "cross", "×"),
      ...[0, 1].map((at) => element("span", "slot", pair[at] && picture(view.board[pair[at] - 1]))),
    ]);
    $("text").placeholder = pair.length === 2 ? texts.type_word : texts.give;
  }

  refit() {
    this.board.arrange();
    this.draw();
    fitTray();
    for (const node of [$("word"), $("heading"), $("team"), $("ideas").querySelector("b")]) if (node) fit(node, 9);
  }

  // Whatever is typed goes into the field, wherever the focus was.
  onKey({ key, ctrlKey, metaKey, altKey }) {
    if ($("play").hidden || this.view.stage !== "running") return;
    if (key === "Escape") this.hand.cancel();
    else if (/^\S$/u.test(key) && !(ctrlKey || metaKey || altKey)) $("text").focus({ preventScroll: true });
  }
}
