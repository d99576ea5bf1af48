// The bar under a chat: text, replies, edits, the command menu, stickers, voice and files.

import { element, reconcile } from "./dom.js";

const STICKERS = ["👍", "😂", "🤔", "🎉", "😱", "❤️"];

export class Composer {
  constructor(form, chat) {
    this.chat = chat;
    this.field = form.elements.text;
    this.commands = form.querySelector(".commands");
    this.stickers = form.querySelector(".stickers");
    this.context = form.querySelector(".context");
    this.menu = [];

    const { menu, sticker, attach, voice, file } = form.elements;
    form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    form.onkeydown = (event) => this.onKey(event);
    document.addEventListener("pointerdown", (event) => form.contains(event.target) || this.open(null));
    this.field.oninput = () => this.onInput();
    this.context.querySelector("button").onclick = () => this.cancel();
    menu.onclick = () => this.toggle(this.commands);
    sticker.onclick = () => this.toggle(this.stickers);
    attach.onclick = () => file.click();
    voice.onclick = () => this.send({ do: "voice" });
    addEventListener("pagehide", () => this.keepDraft());
    file.onchange = () => this.sendFile(file);
    for (const emoji of STICKERS) {
      const onclick = () => this.send({ do: "sticker", emoji });
      this.stickers.append(element("button", { type: "button", onclick }, emoji));
    }
  }

  // Each player keeps their own half-written message, through a reload too.
  changePlayer(player) {
    // What was typed before the first view arrived belongs to the first player.
    const early = this.draftKey ? "" : this.field.value;
    this.keepDraft();
    this.cancel();
    this.draftKey = `draft-${this.chat.root.id}-${player}`;
    this.field.value = (sessionStorage.getItem(this.draftKey) ?? "") + early;
  }

  keepDraft() {
    if (this.draftKey) sessionStorage.setItem(this.draftKey, this.target?.editing ? "" : this.field.value);
  }

  replyTo(message) {
    this.setContext({ replying: message.id }, `Reply to ${message.sender}`, message.text);
  }

  edit(message) {
    this.setContext({ editing: message.id }, "Edit message", message.text);
    this.field.value = message.text;
  }

  setContext(target, title, text) {
    this.cancel();
    this.target = target;
    this.context.querySelector("b").textContent = title;
    this.context.querySelector(".quote span").textContent = text;
    this.context.hidden = false;
    this.field.focus();
  }

  cancel() {
    if (this.target?.editing) this.field.value = "";
    this.target = null;
    this.context.hidden = true;
    this.open(null);
  }

  async submit() {
    const { target, field } = this;
    const text = field.value;
    if (!text.trim()) return;
    field.value = "";
    const action = target?.editing ? { do: "edit", message: target.editing } : { do: "say" };
    if (!(await this.send({ ...action, text })) && !field.value) field.value = text;
  }

  async send(action) {
    const replying = this.target?.replying;
    this.cancel();
    this.field.focus();
    return this.chat.send(replying ? { ...action, reply_to: replying } : action);
  }

  sendFile(input) {
    const [file] = input.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => {
      input.value = "";
      this.send({ do: "file", name: file.name, content: reader.result.split(",")[1] ?? "" });
    };
    reader.readAsDataURL(file);
  }

  onInput() {
    const typed = /^\/(\w*)$/.exec(this.field.value);
    this.open(typed && this.listCommands(typed[1].toLowerCase()) ? this.commands : null);
  }

  onKey(event) {
    const popup = [this.commands, this.stickers].find((node) => !node.hidden);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      if (popup) this.open(null);
      else this.cancel();
      this.field.focus();
    } else if (popup && step) {
      event.preventDefault();
      const items = [...popup.children];
      const at = items.indexOf(document.activeElement);
      items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
    } else if (event.key === "Enter" && event.target === this.field && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      this.submit();
    }
  }

  toggle(popup) {
    this.listCommands("");
    this.open(popup.hidden ? popup : null);
    popup.firstElementChild?.focus();
  }

  open(popup) {
    for (const node of [this.commands, this.stickers]) node.hidden = node !== popup;
  }

  listCommands(prefix) {
    const rows = this.menu
      .filter(({ command }) => command.startsWith(prefix))
      .map((entry) => ({ key: entry.command, state: entry, draw: () => this.drawCommand(entry) }));
    reconcile(this.commands, rows);
    return rows.length;
  }

  drawCommand({ command, description }) {
    const onclick = () => {
      if (this.field.value.startsWith("/")) this.field.value = "";
      this.cancel();
      this.field.focus();
      this.chat.command(`/${command}`);
    };
    const label = [element("b", {}, `/${command}`), element("span", {}, description)];
    return element("button", { type: "button", onclick }, ...label);
  }
}
