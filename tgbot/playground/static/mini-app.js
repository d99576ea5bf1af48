// The bot's Mini App, in a frame over the private chat. This plays the part of Telegram's app.

import { element } from "./dom.js";

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#17212b", button_color: "#1c6fc4", button_text_color: "#ffffff" },
  dark: { bg_color: "#17212b", text_color: "#eef3f8", button_color: "#2a6cb3", button_text_color: "#ffffff" },
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => THEMES[prefersDark.matches ? "dark" : "light"];

export class MiniApp {
  // `act` sends an action as the present player, and gives its outcome.
  constructor(chat, act) {
    this.chat = chat;
    this.act = act;
    this.root = document.querySelector("#mini-app");
    chat.root.append(this.root);
    this.root.querySelector("button").onclick = () => this.close();
    addEventListener("pagehide", () => this.remember());
    prefersDark.addEventListener("change", () => this.sendTheme());
    addEventListener("message", ({ source, data }) => {
      if (source === this.frame?.contentWindow) this.receive(JSON.parse(data).eventType);
    });
  }

  // Each player's app stays open on their own phone, through a reload too.
  show(view) {
    if (view.me === this.player) return;
    this.remember();
    this.player = view.me;
    this.setFrame(null);
    const url = sessionStorage.getItem(this.key);
    if (url) this.open(url);
  }

  // The app changes its own address as it goes on to another match.
  remember() {
    const address = this.frame?.contentWindow.location.href;
    if (address?.startsWith("http")) sessionStorage.setItem(this.key, address.split("#")[0]);
  }

  get key() {
    return `mini-app-${this.player}`;
  }

  async open(url) {
    const { player } = this;
    const { init_data: initData } = await this.act({ do: "launch" });
    if (!initData || player !== this.player) return;
    const launch = {
      tgWebAppData: initData,
      tgWebAppVersion: "8.0",
      tgWebAppPlatform: "web",
      tgWebAppThemeParams: JSON.stringify(theme()),
    };
    // The bot knows the playground by its loopback address, which this browser may not be using.
    const { pathname, search } = new URL(url);
    this.setFrame(element("iframe", { src: `${pathname}${search}#${new URLSearchParams(launch)}`, title: "Mini App" }));
    this.frame.focus();
  }

  close() {
    sessionStorage.removeItem(this.key);
    this.setFrame(null);
    this.chat.log.focus();
  }

  setFrame(frame) {
    this.frame?.remove();
    this.frame = frame;
    this.root.hidden = !frame;
    if (frame) this.root.append(frame);
    this.chat.root.classList.toggle("covered", Boolean(frame));
  }

  receive(eventType) {
    if (eventType === "web_app_close") this.close();
    if (eventType === "web_app_request_theme") this.sendTheme();
    if (eventType === "web_app_request_viewport") {
      this.send("viewport_changed", { height: this.frame.clientHeight, is_expanded: true, is_state_stable: true });
    }
  }

  sendTheme() {
    this.send("theme_changed", { theme_params: theme() });
  }

  send(eventType, eventData) {
    this.frame?.contentWindow.postMessage(JSON.stringify({ eventType, eventData }), location.origin);
  }
}
