// Wires the page together. The address names the match, and its fragment holds Telegram's init data.

import { $ } from "./dom.js";
import { setUpFrame } from "./frame.js";
import { Link } from "./link.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { toast } from "./signals.js";
import * as telegram from "./telegram.js";
import { setLanguage, texts } from "./texts.js";

// The bot leaves out the lists that are empty.
const EMPTY = { team: [], board: [], pairs: [], waiting: [], own: [], outcomes: [] };
// After these goodbyes, the same page may be let in again.
const MAY_RETURN = ["elsewhere", "too_fast", "full", "idle"];

const address = new URL(location);
const hello = () => ({ init_data: telegram.initData, match: address.searchParams.get("match") ?? "" });
const link = new Link(hello, { onView: show, onTell: toast, onState });
const ask = (request) => link.ask(request);
const play = new Play(ask);
const panel = new Panel(ask);
let view;
let parted = false;

function show(sent) {
  const before = view;
  view = { ...EMPTY, ...sent };
  if (view.match !== hello().match) {
    address.searchParams.set("match", view.match);
    history.replaceState(null, "", address);
  }
  setLanguage(view.language);
  const playing = view.stage !== "over" && view.stage !== "lobby";
  reveal(playing);
  play.show(view);
  if (playing) return;
  const justEnded = view.stage === "over" && Boolean(before) && before.stage !== "over";
  if (justEnded) {
    play.hand.cancel();
    toast("");
  }
  panel.show(view, justEnded);
}

function reveal(playing) {
  $("play").hidden = !playing;
  $("panel").hidden = playing;
}

function onState(state) {
  $("offline").textContent = state === "offline" ? texts.offline : "";
  $("app").toggleAttribute("data-online", state === "online");
  if (state === "online" || state === "offline") return;
  parted = true;
  const mayReturn = MAY_RETURN.includes(state);
  // A result stays to be read, though Play again is now only in the chat.
  if (view?.stage === "over") return panel.show({ ...view, offers: null }, false);
  reveal(false);
  return panel.showNotice(texts[state], mayReturn && texts.resume, connect);
}

function connect() {
  parted = false;
  if (telegram.initData) link.open();
  else onState("forged");
}

// A page that cannot be seen hands its player back to the chat.
function setVisible(isVisible) {
  if (parted) return;
  if (!isVisible) link.close();
  else if (!link.wanted) link.open();
}

setLanguage(telegram.languageCode ?? navigator.language);
setUpFrame();
reveal(false);
panel.showNotice(texts.connecting);
document.addEventListener("visibilitychange", () => setVisible(!document.hidden));
telegram.on("visibility_changed", ({ is_visible: isVisible }) => setVisible(isVisible));
connect();
