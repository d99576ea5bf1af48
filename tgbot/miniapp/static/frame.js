// Fits the page into Telegram's window: its colours, and the room that the keyboard leaves.

import * as telegram from "./telegram.js";

// Below this height, the page takes the layout that is made for a keyboard.
const SHORT_PX = 480;
const COLOURS = {
  bg_color: "--ground",
  text_color: "--ink",
  button_color: "--accent",
  button_text_color: "--on-accent",
};

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let toldHeight = Infinity;

export function setUpFrame() {
  setTheme(telegram.firstTheme);
  telegram.on("theme_changed", ({ theme_params: theme }) => setTheme(theme ?? {}));
  telegram.on("viewport_changed", ({ height }) => {
    toldHeight = height || Infinity;
    resize();
  });
  telegram.on("safe_area_changed", (insets) => {
    for (const side of ["top", "right", "bottom", "left"]) root.style.setProperty(`--safe-${side}`, `${insets[side] || 0}px`);
  });
  addEventListener("resize", () => {
    toldHeight = Infinity;
    telegram.post("web_app_request_viewport");
    resize();
  });
  // On an iPhone the keyboard covers the window, and pushes it up, in place of making it smaller.
  for (const type of ["resize", "scroll"]) window.visualViewport?.addEventListener(type, resize);
  resize();
  telegram.post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const name of ["ready", "expand", "request_theme", "request_viewport", "request_safe_area"]) {
    telegram.post(`web_app_${name}`);
  }
}

function setTheme(theme) {
  const colour = (name) => (/^#[0-9a-f]{6}$/i.test(theme[name]) ? theme[name] : "");
  const ground = colour("bg_color");
  root.classList.toggle("dark", ground ? isDark(ground) : prefersDark.matches);
  for (const [name, property] of Object.entries(COLOURS)) root.style.setProperty(property, colour(name));
  const color = getComputedStyle(root).getPropertyValue("--ground").trim();
  for (const part of ["header", "background"]) telegram.post(`web_app_set_${part}_color`, { color });
}

function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

function resize() {
  // Somebody who has zoomed in wants to pan across the page as it is.
  const visible = window.visualViewport?.scale < 1.01 ? window.visualViewport : null;
  const height = Math.min(innerHeight, visible?.height ?? Infinity, toldHeight);
  root.style.setProperty("--height", `${height}px`);
  root.style.setProperty("--top", `${visible?.offsetTop ?? 0}px`);
  root.classList.toggle("short", height < SHORT_PX);
}
