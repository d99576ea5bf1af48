// One message, drawn as Telegram's app draws it.

import { avatar, botAvatar, element, icon, tint } from "./dom.js";
import { formatTime, timeElement } from "./time.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};

// `chat` is the Chat that shows the message, and that its controls act through.
export function drawMessage(message, chat) {
  if (message.notice) return element("p", { className: "notice" }, message.text);
  const mine = message.sender_id === chat.view.me;
  const fromBot = message.sender_id === chat.view.bot_id;
  const named = chat.isGroup && !mine;
  const bubble = element(
    "div",
    { className: `bubble ${message.file?.kind ?? ""}` },
    named && element("b", { className: `sender ${tint(message.sender_id)}` }, message.sender),
    message.quote && drawQuote(message.quote, chat),
    message.file && drawFile(message.file),
    element(
      "div",
      { className: "words" },
      element("span", { className: "text" }, ...formatted(message, chat)),
      drawStamp(message, fromBot),
    ),
  );
  const editable = mine && !message.file;
  const node = element(
    "article",
    { className: `message ${mine ? "mine" : ""}`, tabIndex: -1 },
    named && (fromBot ? botAvatar() : avatar(message.sender_id, message.sender)),
    element("div", { className: "body" }, bubble, ...message.keyboard.map((row) => drawRow(row, message, chat))),
    element(
      "div",
      { className: "tools" },
      tool("reply", "Reply", () => chat.composer.replyTo(message)),
      editable && tool("edit", "Edit", () => chat.composer.edit(message)),
    ),
  );
  node.classList.toggle("wide", message.keyboard.length > 0 || message.file?.kind === "photo");
  node.classList.toggle("owed", message.awaits_move);
  Object.assign(node.dataset, { id: message.id, edits: message.edits });
  return node;
}

function tool(name, ariaLabel, onclick) {
  return element("button", { name, ariaLabel, title: ariaLabel, onclick }, icon(name));
}

function drawQuote(quote, chat) {
  const properties = { className: "quote", name: "quote", onclick: () => chat.reveal(quote.id) };
  return element("button", properties, element("b", {}, quote.sender), element("span", {}, quote.text));
}

function drawFile({ kind, url, name, size, width, height }) {
  if (kind === "photo") return element("img", { src: url, width, height, alt: "Picture" });
  if (kind === "sticker") return element("span", { className: "emoji" }, name);
  if (kind === "voice") return element("span", { className: "file" }, icon("mic"), element("b", {}, "Voice message"));
  const length = size < 1024 ? `${size} B` : `${Math.round(size / 1024)} KB`;
  const about = element("span", {}, element("b", {}, name), element("small", {}, length));
  return element("a", { className: "file", href: url, download: name }, icon("file"), about);
}

function drawStamp(message, fromBot) {
  const [sound, picture] = message.rang ? ["Rang", "bell"] : ["Silent", "silent"];
  const mark = (className, title, content) =>
    element("span", { className, title, role: "img", ariaLabel: title }, content);
  return element(
    "span",
    { className: "stamp" },
    message.effect && mark("", `Effect ${message.effect}`, message.effect),
    message.mentions_me && mark("rang", "Mentions you", "@"),
    fromBot && mark(message.rang ? "rang" : "", sound, icon(picture)),
    message.edits > 0 && "edited ",
    formatTime(message.sent_ms, "t"),
  );
}

// A row shares its width equally, and a label that does not fit is cut short.
function drawRow(row, message, chat) {
  const keys = row.map(({ text, callback_data: data, url, web_app: app, style }) => {
    const label = element("span", { className: "label" }, text);
    const onclick = () => (app ? chat.miniApp.open(app.url) : chat.press(message, key));
    const key = url
      ? link(url, chat, label, icon("out"))
      : element("button", { name: data ?? app.url, onclick }, label, app && icon("window"));
    return Object.assign(key, { className: `key ${style ?? ""}`, title: text });
  });
  return element("div", { className: "keys" }, ...keys);
}

// A link to the bot is followed inside the playground. Only web links lead out of it.
function link(url, chat, ...content) {
  if (url.split("?")[0] === `https://t.me/${chat.view.bot_username}`) {
    return element("button", { className: "link", name: url, onclick: () => chat.follow(url) }, ...content);
  }
  if (!/^https?:/.test(url)) return element("span", {}, ...content);
  return element("a", { href: url, target: "_blank", rel: "noreferrer" }, ...content);
}

// Entities come sorted, outermost first. Like JavaScript's strings, they count UTF-16 units.
function formatted({ text, entities }, chat) {
  const waiting = [...entities];
  function between(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const from = Math.max(entity.offset, start);
      const to = Math.min(entity.offset + entity.length, end);
      nodes.push(text.slice(start, from), drawEntity(entity, between(from, to), chat));
      start = to;
    }
    return [...nodes, text.slice(start, end)];
  }
  return between(0, text.length);
}

function drawEntity(entity, content, chat) {
  switch (entity.type) {
    case "text_link":
      return link(entity.url, chat, ...content);
    case "text_mention":
      return element("span", { className: "mention" }, ...content);
    case "bot_command": {
      const onclick = () => chat.command(button.textContent);
      const button = element("button", { className: "link", onclick }, ...content);
      return button;
    }
    case "spoiler": {
      const onclick = () => spoiler.classList.add("seen");
      const spoiler = element("span", { className: "spoiler", tabIndex: 0, onfocus: onclick, onclick }, ...content);
      return spoiler;
    }
    case "date_time":
      if (!entity.date_time_format) return element("span", {}, ...content);
      return timeElement(entity.unix_time * 1000, entity.date_time_format, chat.language);
    default:
      return element(TAGS[entity.type] ?? "span", {}, ...content);
  }
}
