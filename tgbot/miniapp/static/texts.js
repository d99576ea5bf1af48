// The page's own texts, which come with it in every language.

import { $ } from "./dom.js";

const ALL = JSON.parse($("texts").textContent);

export const texts = {};

export function setLanguage(code) {
  const language = Object.keys(ALL).find((each) => code?.toLowerCase().split(/[-_]/)[0] === each) ?? "en";
  if (texts.title && document.documentElement.lang === language) return;
  Object.assign(texts, ALL[language]);
  document.documentElement.lang = language;
  document.title = texts.title;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = texts[node.dataset.text];
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", texts[node.dataset.label]);
}
