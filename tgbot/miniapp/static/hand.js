// What a player's taps and typing mean. It draws nothing.
//
// The same seven buttons answer a clue and choose the pair of one's own. They answer while a clue
// is showing, unless the player has begun one of their own: by a word, by touching the field, or by
// a tap from before that clue came. Touching the clue turns them back to it, and keeps what was begun.

import { haptic } from "./telegram.js";
import { texts } from "./texts.js";

// Nobody reads a clue this fast, so a tap this soon after it came was meant for something else.
const SWAP_GUARD_MS = 500;
// A single tap that is older than this gives way to a clue that comes.
const IDLE_TAP_MS = 4000;

export const has = (pairs, [a, b]) => pairs.some((pair) => a !== b && pair.includes(a) && pair.includes(b));

export class Hand {
  // `ask` sends a request and gives its refusal. `say` shows a message. `onChange` draws again.
  constructor(field, { ask, say, onChange }) {
    Object.assign(this, { field, ask, say, onChange });
    this.pair = []; // for one's own clue
    this.guess = []; // for the clue that is showing
    this.aim = null; // `give` or `answer`, where the player has shown which they mean
    this.sending = []; // words on their way
    this.guarded = false;
  }

  show(view) {
    const before = this.view;
    const wasAnswering = Boolean(before) && !this.giving;
    this.view = view;
    if (view.match !== before?.match) Object.assign(this, { pair: [], guess: [], aim: null });
    if (view.asked?.clue !== before?.asked?.clue) this.meetClue(before, wasAnswering);
    if (this.pair.length === 2 && !has(view.pairs, this.pair)) {
      this.pair = [];
      this.say(texts.pair_gone);
    }
  }

  meetClue(before, wasAnswering) {
    const byOwnAct = this.guess.length === 2 || this.turning;
    this.guess = [];
    if (this.pair.length === 1 && !this.hasWord && performance.now() - this.tappedAt > IDLE_TAP_MS) this.pair = [];
    if (!before?.asked || this.aim === "answer") this.rest();
    if (byOwnAct || !before || (this.giving && !wasAnswering)) return;
    this.guarded = true;
    clearTimeout(this.guardTimer);
    this.guardTimer = setTimeout(() => this.change({ guarded: false }), SWAP_GUARD_MS);
  }

  get hasWord() {
    return /\p{L}/u.test(this.field.value);
  }

  get giving() {
    return !this.view.asked || (this.aim ? this.aim === "give" : this.hasWord);
  }

  // A pair that is typed before or after the word shows on the board too.
  get typedPair() {
    const [, ...digits] = /^\s*([1-7])[\s+,]*([1-7])(?!\S)|\s([1-7])[\s+,]*([1-7])\s*$/.exec(this.field.value) ?? [];
    const pair = digits.filter(Boolean).map(Number);
    return pair.length ? pair : null;
  }

  get picked() {
    return this.giving ? (this.typedPair ?? this.pair) : this.guess;
  }

  get locked() {
    return this.view.stage !== "running" || this.guarded || (!this.giving && this.guess.length === 2);
  }

  // The pairs that a tap may lead to. One's own open clues are left out of those to give.
  get pairs() {
    const own = this.giving ? this.view.own.map((clue) => clue.pair) : [];
    return this.view.pairs.filter((pair) => !has(own, pair));
  }

  isOpen(number) {
    const { picked, pairs } = this;
    return picked.length === 1 ? has(pairs, [picked[0], number]) : pairs.some((pair) => pair.includes(number));
  }

  tap(number) {
    if (this.locked) return;
    const { giving } = this;
    const picked = giving ? this.pair : this.guess;
    if (!picked.includes(number) && !this.isOpen(number)) {
      haptic("warning");
      this.say(picked.length === 1 && has(this.view.pairs, [picked[0], number]) ? texts.pair_yours : texts.pair_gone);
      return;
    }
    haptic("light");
    this.say("");
    const others = picked.filter((each) => each !== number);
    const next = others.length < picked.length ? others : [...(picked.length === 1 ? picked : []), number];
    if (giving) return this.choose(next);
    this.change({ guess: next });
    if (next.length === 2) this.answer(next);
  }

  choose(pair) {
    Object.assign(this, { pair, tappedAt: performance.now(), aim: "give" });
    if (!pair.length) this.rest();
    this.onChange();
    if (pair.length < 2 || this.typedPair) return;
    if (this.hasWord) this.send();
    else this.field.focus({ preventScroll: true });
  }

  async answer(pair) {
    const refusal = await this.ask({ do: "guess", clue: this.view.asked.clue, pair });
    if (this.guess === pair) this.change({ guess: [] });
    this.refuse(refusal);
  }

  async turnTo(clue) {
    this.change({ turning: true, guess: [] });
    const refusal = await this.ask({ do: "turn", clue });
    this.change({ turning: false, aim: "answer" });
    this.refuse(refusal);
  }

  async takeBack(clue) {
    this.takenBack = clue;
    this.refuse(await this.ask({ do: "withdraw", clue }));
  }

  onInput() {
    // Digits answer the clue that was showing when the first of them was typed.
    if (!this.field.value) this.typedFor = undefined;
    else if (this.typedFor === undefined) this.typedFor = this.view.asked?.clue ?? null;
    this.say("");
    this.change({ aim: this.field.value ? "give" : this.aim });
  }

  async send() {
    const { field, pair, typedFor: clue } = this;
    const text = field.value.trim();
    if (!text) return;
    const word = this.hasWord && text;
    field.value = "";
    Object.assign(this, { pair: word ? [] : pair, typedFor: undefined });
    this.sending.push(word);
    this.rest();
    this.onChange();
    const refusal = await this.ask({ do: "write", text, clue, pair: pair.length === 2 ? pair : null });
    this.sending.shift();
    // A word that was refused comes back to be mended, unless the next one has been begun.
    if (refusal !== null && word && !field.value && !this.pair.length) {
      field.value = text;
      Object.assign(this, { aim: "give", pair: pair.length < 2 || has(this.view.pairs, pair) ? pair : [] });
      if (pair.length === 2) field.select();
    }
    this.onChange();
    if (refusal === texts.tap_two) this.say(refusal);
    else this.refuse(refusal);
  }

  cancel() {
    this.field.value = "";
    this.change({ pair: [], guess: [], aim: null, typedFor: undefined });
  }

  rest() {
    this.aim = this.pair.length ? "give" : null;
  }

  refuse(refusal) {
    if (!refusal) return;
    haptic("warning");
    this.say(refusal);
  }

  change(fields) {
    Object.assign(this, fields);
    this.onChange();
  }
}
