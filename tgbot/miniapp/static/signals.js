// What the page says in passing: to the eye, and to a screen reader.

import { $, element, picture } from "./dom.js";

const TOAST_MS = 2500;
const MS_A_LETTER = 35;
const ONE_LINE_PX = 34;
const SPOKEN_KEPT = 5;
const RAINDROPS = 28;

let toastTimer;

export function toast(text) {
  const node = $("toast");
  Object.assign(node, { textContent: text, className: "" });
  node.classList.toggle("long", node.offsetHeight > ONE_LINE_PX);
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), TOAST_MS + text.length * MS_A_LETTER);
}

export function speak(text) {
  const log = $("spoken");
  log.append(element("p", "", text));
  if (log.children.length > SPOKEN_KEPT) log.firstChild.remove();
}

// A word or a number that springs up over the board, and is gone in a moment.
export function burst(text, className) {
  play(element("b", `burst ${className}`, text));
}

export function rain(board) {
  for (let count = 0; count < RAINDROPS; count++) {
    const drop = element("span", "drop", picture(board[count % board.length]));
    Object.assign(drop.style, { left: `${Math.random() * 90}%`, animationDelay: `${Math.random() * 1.2}s` });
    play(drop);
  }
}

function play(node) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  node.onanimationend = () => node.remove();
  $("effects").append(node);
}
