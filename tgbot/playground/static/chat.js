// One of the two phones: a chat's messages, what is unread in it, and its toasts.

import { Composer } from "./composer.js";
import { avatar, botAvatar, element, reconcile } from "./dom.js";
import { drawMessage } from "./message.js";
import { formatTime } from "./time.js";

const TOAST_MS = 4000;
const NEAR_END_PX = 48;

export class Chat {
  // `act` sends an action as the present player, and gives its outcome.
  constructor(root, act) {
    root.append(document.querySelector("#chat-template").content.cloneNode(true));
    this.root = root;
    this.act = act;
    this.isGroup = root.id === "group";
    this.log = root.querySelector(".log");
    this.jump = root.querySelector(".jump");
    this.back = root.querySelector(".back");
    this.composer = new Composer(root.querySelector(".composer"), this);
    this.atEnd = true;

    root.querySelector(".empty button").onclick = () => this.command("/start");
    this.jump.onclick = () => this.scrollToEnd();
    this.back.onclick = () => this.reveal(this.overlooked()?.dataset.id, "end");
    this.log.onscroll = () => this.onScroll();
    // The log changes size when its tab is chosen, and when the composer grows.
    new ResizeObserver(() => this.settle()).observe(this.log);
  }

  show(view, chat) {
    const changedPlayer = view.me !== this.view?.me;
    if (changedPlayer) {
      this.composer.changePlayer(view.me);
      this.log.replaceChildren();
      this.toast("");
      this.atEnd = true;
      this.firstUnread = null;
    }
    const me = view.players.find((player) => player.id === view.me);
    Object.assign(this, { view, chat, language: me.language });
    this.composer.menu = chat.menu;
    if ((changedPlayer || !this.isVisible) && chat.unread && chat.read_up_to) {
      this.firstUnread = chat.messages.find(({ id }) => id > chat.read_up_to)?.id;
    }
    this.drawHead(me);
    reconcile(this.log, this.rows());
    this.settle();
  }

  get isVisible() {
    return this.log.clientHeight > 0;
  }

  drawHead(me) {
    const { root, chat, isGroup } = this;
    root.querySelector("h2").textContent = chat.title;
    root.querySelector(".chat-head p").textContent = isGroup
      ? `${this.view.players.length + chat.has_bot} members`
      : `private chat with ${me.name}`;
    const picture = root.querySelector(".picture");
    if (!picture.firstChild) picture.append(isGroup ? avatar(chat.id, chat.title) : botAvatar());
    root.querySelector(".empty").hidden = chat.messages.length > 0;
    root.querySelector(".empty button").hidden = isGroup;
    root.querySelector(".empty p").textContent = isGroup
      ? "The bot is starting…"
      : `Only ${me.name} sees this chat. It opens on joining a game.`;
  }

  rows() {
    const rows = [];
    const line = (key, className, text) =>
      rows.push({ key, state: text, draw: () => element("p", { className }, text) });
    let day;
    for (const message of this.chat.messages) {
      const sent = formatTime(message.sent_ms, "D");
      if (sent !== day) line(`day-${message.id}`, "notice", formatTime(message.sent_ms, "wd"));
      day = sent;
      if (message.id === this.firstUnread) line("unread", "unread-line", "Unread messages");
      const draw = (old) => {
        const node = drawMessage(message, this);
        node.classList.toggle("flash", Boolean(old) && old.dataset.edits !== node.dataset.edits);
        return node;
      };
      rows.push({ key: message.id, state: [message, this.language, this.view.zone], draw });
    }
    return rows;
  }

  onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.log;
    if (!this.isVisible) return;
    // Only scrolling up leaves the end: a new message also moves the end away.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.atEnd = true;
    else if (scrollTop < this.scrollTop) this.atEnd = false;
    this.scrollTop = scrollTop;
    this.back.hidden = !this.overlooked();
    this.markRead();
  }

  settle() {
    if (this.atEnd) this.log.scrollTop = this.log.scrollHeight;
    this.back.hidden = !this.overlooked();
    this.markRead();
  }

  // The oldest unanswered prompt that later messages have pushed out of sight.
  overlooked() {
    const prompt = this.log.querySelector(".owed");
    const { top, height } = prompt?.getBoundingClientRect() ?? {};
    return top + height / 2 < this.log.getBoundingClientRect().top ? prompt : null;
  }

  scrollToEnd() {
    this.atEnd = true;
    this.settle();
  }

  markRead() {
    if (!this.chat) return;
    const { unread, messages, id } = this.chat;
    this.jump.hidden = this.atEnd || !unread;
    this.jump.textContent = `↓ ${unread} new`;
    if (!unread || !this.atEnd || !this.isVisible) return;
    this.chat.unread = 0;
    this.act({ do: "read", chat: id, message: messages.at(-1).id, player: this.view.me });
  }

  reveal(id, block = "center") {
    const node = this.log.querySelector(`[data-id="${id}"]`);
    node?.scrollIntoView({ block });
    node?.focus({ preventScroll: true });
  }

  async send(action) {
    this.firstUnread = null;
    this.scrollToEnd();
    return (await this.act({ ...action, chat: this.chat.id }, this)).ok;
  }

  // In a group the app adds the bot's name, which is what gets a command past privacy mode.
  command(text) {
    const suffix = this.isGroup && !text.includes("@") ? `@${this.view.bot_username}` : "";
    this.send({ do: "say", text: text + suffix });
  }

  async press(message, key) {
    key.classList.add("waiting");
    await this.act({ do: "press", chat: this.chat.id, message: message.id, data: key.name }, this);
    key.classList.remove("waiting");
  }

  follow(url) {
    this.act({ do: "link", url }, this);
  }

  toast(text) {
    const toast = this.root.querySelector(".toast");
    toast.textContent = text;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }
}
