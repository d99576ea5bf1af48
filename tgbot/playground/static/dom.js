// Building the page. Text only ever enters it as text nodes, never as markup.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.classList.add("icon");
  svg.append(use);
  return svg;
}

export const tint = (id) => `tint-${Math.abs(id) % 8}`;

export const botAvatar = () => element("img", { className: "avatar", src: "/static/logo.svg", alt: "" });

export function avatar(id, name) {
  const initial = [...name][0].toUpperCase();
  return element("span", { className: `avatar ${tint(id)}`, ariaHidden: "true" }, initial);
}

const drawn = new WeakMap();

// Make `parent` show `rows`, each `{key, state, draw}`. A row is drawn again only when its state
// has changed, and then the keyboard's focus stays on the control of the same name.
export function reconcile(parent, rows) {
  const wanted = new Set(rows.map((row) => row.key));
  const existing = new Map();
  for (const node of [...parent.children]) {
    if (wanted.has(drawn.get(node).key)) existing.set(drawn.get(node).key, node);
    else node.remove();
  }
  let previous = null;
  for (const { key, state, draw } of rows) {
    const signature = JSON.stringify(state);
    const old = existing.get(key);
    let node = old;
    if (!old || drawn.get(old).signature !== signature) {
      node = draw(old);
      drawn.set(node, { key, signature });
      if (old) replace(old, node);
    }
    const next = previous ? previous.nextSibling : parent.firstChild;
    if (node !== next) parent.insertBefore(node, next);
    previous = node;
  }
}

function replace(old, node) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(node);
  if (!focused) return;
  const twin = [...node.querySelectorAll("[name]")].find((control) => control.name === focused.name);
  (twin ?? node).focus({ preventScroll: true });
}
