// Wires the page together. The address names the player, so a reload or another tab finds them.

import { Chat } from "./chat.js";
import { MiniApp } from "./mini-app.js";
import { Players } from "./players.js";
import * as server from "./server.js";
import { formatDuration, formatTime, now, redrawRelativeTimes, setNow, setZone } from "./time.js";

const $ = (selector) => document.querySelector(selector);

const chats = { group: new Chat($("#group"), act), private: new Chat($("#private"), act) };
const miniApp = (chats.private.miniApp = new MiniApp(chats.private, act));
const players = new Players(act, choosePlayer);
let view;
let watching;

// The outcome is shown in the chat `where`; with null, that is left to the caller.
async function act(action, where = chats[document.body.dataset.chat]) {
  if (!view) return { ok: false, toast: "The playground is not ready yet." };
  const outcome = await server.act({ player: view.me, ...action });
  if (outcome.open_chat) {
    const name = outcome.open_chat === view.group.id ? "group" : "private";
    const focused = document.activeElement;
    chooseChat(name);
    where = chats[name];
    // On a narrow screen, the button that led here has just been hidden.
    if (!focused.getClientRects().length) where.log.focus();
    where.scrollToEnd();
  }
  if (outcome.alert && outcome.toast) {
    $("#alert-text").textContent = outcome.toast;
    $("#alert").showModal();
  } else if (outcome.toast) {
    where?.toast(outcome.toast);
  } else if (outcome.skipped_ms !== undefined) {
    where.toast(`Skipped ahead ${formatDuration(outcome.skipped_ms)}`);
  }
  return outcome;
}

function show(latest) {
  $("#offline").hidden = Boolean(latest);
  if (!latest) return;
  view = latest;
  setNow(view.now_ms);
  setZone(view.zone);
  players.show(view);
  for (const hint of document.querySelectorAll("#hint p")) hint.hidden = hint.dataset.stage !== view.stage;
  for (const [name, chat] of Object.entries(chats)) {
    chat.show(view, view[name]);
    const { unread } = view[name];
    Object.assign($(`#tabs [data-chat=${name}] .badge`), { hidden: !unread, textContent: unread });
  }
  miniApp.show(view);
  tick();
}

function tick() {
  $("#now").textContent = formatTime(now(), "wt");
  redrawRelativeTimes();
}

// A tab in the background asks for nothing, and so reads nothing.
function watch() {
  watching?.abort();
  if (document.hidden) return;
  watching = new AbortController();
  server.watch(new URLSearchParams(location.search).get("player") ?? "", show, watching.signal);
}

function choosePlayer(id) {
  history.replaceState(null, "", `?player=${id}`);
  watch();
}

// On a narrow screen only one chat shows at a time.
function chooseChat(name) {
  document.body.dataset.chat = sessionStorage.chat = name;
  for (const tab of $("#tabs").children) tab.ariaPressed = tab.dataset.chat === name;
}

for (const tab of $("#tabs").children) tab.onclick = () => chooseChat(tab.dataset.chat);
for (const id of ["skip-hour", "skip-to-deadline"]) $(`#${id}`).onclick = () => act({ do: id });
$("#hint").hidden = "hintSeen" in sessionStorage;
$("#hint button").onclick = () => {
  $("#hint").hidden = sessionStorage.hintSeen = true;
};
document.addEventListener("visibilitychange", watch);
setInterval(tick, 1000);
chooseChat(sessionStorage.chat ?? "group");
watch();
