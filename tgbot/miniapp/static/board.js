// The seven objects, as buttons that are as large as the room allows.

import { $, animate, button, element, fill, fit, picture } from "./dom.js";

// The number of cards in each row: the honeycomb, the ruler, and one row for a phone on its side.
const SHAPES = [[2, 3, 2], [4, 3], [7]];
const GAP_PX = 7;
const WIDEST_PX = 170;

export class Board {
  constructor(onTap) {
    this.onTap = onTap;
    this.node = $("board");
  }

  show(cards) {
    const draw = (card, index) =>
      button(
        "object",
        `${index + 1} ${card.name}`,
        () => this.onTap(index + 1),
        element("span", "number", String(index + 1)),
        picture(card),
        element("span", "name", card.name),
      );
    if (fill(this.node, cards, () => cards.map(draw))) this.arrange();
  }

  // `isOpen` tells whether an object makes a pair that is left. With `locked`, none takes a tap.
  mark(picked, isOpen, locked) {
    [...this.node.children].forEach((node, index) => {
      const isPicked = picked.includes(index + 1);
      const isDim = !isPicked && !isOpen(index + 1);
      node.classList.toggle("dim", isDim);
      node.setAttribute("aria-pressed", isPicked);
      node.setAttribute("aria-disabled", locked || isDim);
    });
  }

  flash(numbers, motion) {
    for (const number of numbers) animate(this.node.children[number - 1], motion);
  }

  arrange() {
    const { clientWidth: room, clientHeight: height, children, style } = this.node;
    if (!room || !children.length) return;
    const [{ rows, wide, high }] = SHAPES.map((shape) => measure(shape, room, height)).sort((a, b) => b.size - a.size);
    style.setProperty("--wide", `${wide}px`);
    style.setProperty("--high", `${high}px`);
    const start = (whole, count, side) => (whole - count * (side + GAP_PX) + GAP_PX) / 2;
    const nodes = [...children];
    rows.forEach((count, row) => {
      nodes.splice(0, count).forEach((node, column) => {
        node.style.left = `${start(room, count, wide) + column * (wide + GAP_PX)}px`;
        node.style.top = `${start(height, rows.length, high) + row * (high + GAP_PX)}px`;
        fit(node.querySelector(".name"), 7);
      });
    });
  }
}

function measure(rows, room, height) {
  const share = (whole, count) => (whole + GAP_PX) / count - GAP_PX;
  const mostWide = Math.min(WIDEST_PX, share(room, Math.max(...rows)));
  const high = Math.floor(Math.min(share(height, rows.length), mostWide * 1.12));
  const wide = Math.floor(Math.min(mostWide, high * 1.6));
  return { rows, wide, high, size: Math.min(wide, high * 1.15) };
}
