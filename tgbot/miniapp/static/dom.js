// Building the page. Text only ever enters it as text nodes, never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

export function button(className, label, onclick, ...children) {
  const node = Object.assign(element("button", className, ...children), { type: "button", onclick });
  node.setAttribute("aria-label", label);
  return node;
}

export function picture(card) {
  const src = new URL(`${card.picture}.webp`, import.meta.url);
  return Object.assign(element("img"), { src, alt: "", draggable: false });
}

export const pictures = (board, pair) => element("span", "pair", ...pair.map((n) => picture(board[n - 1])));

export const names = (board, pair) => pair.map((n) => board[n - 1].name).join(" + ");

const drawn = new WeakMap();

// Fill a node anew only if `state` has changed, so that the focus and a press under way survive.
export function fill(node, state, draw) {
  const signature = JSON.stringify(state);
  if (drawn.get(node) === signature) return false;
  drawn.set(node, signature);
  node.textContent = "";
  node.append(...draw().filter(Boolean));
  return true;
}

// Shrink a text until its box holds it, or it is as small as may be.
export function fit(node, leastPx) {
  node.style.fontSize = "";
  let px = parseFloat(getComputedStyle(node).fontSize);
  const overflows = () => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 1;
  while (px > leastPx && overflows()) node.style.fontSize = `${(px = Math.max(leastPx, px * 0.93))}px`;
}

// Play the animation that the style sheet has for this name, from its start.
export function animate(node, name) {
  delete node.dataset.motion;
  void node.offsetWidth;
  node.dataset.motion = name;
  node.onanimationend = () => delete node.dataset.motion;
}

export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));
