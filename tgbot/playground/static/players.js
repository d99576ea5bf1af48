// The list of players, the present player's settings, and adding a player.

import { avatar, element, icon, reconcile } from "./dom.js";

const LANGUAGES = { en: "English", fr: "Français", de: "Deutsch", es: "Español", ru: "Русский" };
const NEXT_NAMES = ["Kenji", "Lena", "Omar", "Priya"];

const $ = (selector) => document.querySelector(selector);

export class Players {
  constructor(act, choose) {
    this.choose = choose;
    const dialog = $("#new-player");
    const form = dialog.querySelector("form");
    const { name, language, stand_in: standIn, cancel } = form.elements;
    for (const select of [$("#language"), language]) {
      select.append(...Object.entries(LANGUAGES).map(([code, label]) => new Option(label, code)));
    }

    $("#language").onchange = ({ target }) => act({ do: "seat", language: target.value });
    $("#stand-in").onchange = ({ target }) => act({ do: "seat", stand_in: target.checked });
    $("#show-seat").onclick = ({ currentTarget: button }) => {
      button.ariaExpanded = $("#seat").classList.toggle("open");
    };
    $("#add").onclick = () => {
      name.value = NEXT_NAMES.find((next) => !this.names.includes(next)) ?? "";
      form.querySelector(".problem").textContent = "";
      dialog.showModal();
      name.select();
    };
    cancel.onclick = () => dialog.close();
    form.onsubmit = async (event) => {
      event.preventDefault();
      const player = { name: name.value, language: language.value, stand_in: standIn.checked };
      const outcome = await act({ do: "add", ...player }, null);
      if (outcome.ok) dialog.close();
      else form.querySelector(".problem").textContent = outcome.toast;
    };
  }

  show({ players, me, max_players: maxPlayers }) {
    this.names = players.map((player) => player.name);
    const rows = players.map((player) => ({
      key: player.id,
      state: [player, player.id === me],
      draw: () => this.drawPlayer(player, player.id === me),
    }));
    reconcile($("#players"), rows);
    $("#add").hidden = players.length >= maxPlayers;

    const { name, language, stand_in: standIn } = players.find((player) => player.id === me);
    // Left alone while nothing changes, so that a view on its way cannot undo a choice just made.
    const seat = JSON.stringify([me, name, language, standIn]);
    if (seat === this.seat) return;
    this.seat = seat;
    $("#seat-name").textContent = name;
    $("#language").value = language;
    $("#stand-in").checked = standIn;
    $("#other-tab").href = `/?player=${me}`;
    document.title = `${name} · yesnope playground`;
  }

  drawPlayer({ id, name, stand_in: standIn, unread, rang }, chosen) {
    const badge = { className: `badge ${rang ? "ringing" : ""}`, title: `${unread} unread in private` };
    return element(
      "button",
      { className: "player", ariaPressed: chosen, onclick: () => this.choose(id) },
      avatar(id, name),
      element("span", { className: "name" }, name),
      standIn && element("small", {}, "stand-in"),
      unread > 0 && element("span", badge, rang && icon("bell"), String(unread)),
    );
  }
}
