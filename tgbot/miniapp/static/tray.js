// What lies under the board: the clues that wait, one's own, and the latest outcome.

import { $, button, element, fill, fit, names, pictures } from "./dom.js";
import { MARKS } from "./panel.js";
import { texts } from "./texts.js";

export function drawTray({ board, waiting, own, outcomes }, hand) {
  const sending = hand.sending.filter((word) => word && !own.some((clue) => word.includes(clue.word)));
  const latest = outcomes[outcomes.length - 1];
  const drawWaiting = ({ clue, word, says }) =>
    button("chip", `${says}: ${word}`, () => hand.turnTo(clue), element("span", "word", word));
  const drawOwn = ({ clue, word, pair }) =>
    button(
      "chip mine",
      `${texts.take_back}: ${word} = ${names(board, pair)}`,
      () => hand.takeBack(clue),
      pictures(board, pair),
      element("span", "word", word),
      element("span", "cross", "×"),
    );
  const drawUnsent = (word) => element("span", "chip mine unsent", element("span", "word", `${word}…`));
  const drawLatest = ({ fate, pair, word, how }) => [
    element("span", "mark", MARKS[fate]),
    pictures(board, pair),
    element("b", "", word),
    element("span", "how", how),
  ];
  $("below").classList.toggle("busy", Boolean(latest) || waiting.length + own.length + sending.length > 0);
  $("latest").className = latest?.fate ?? "";
  const changes = [
    fill($("waiting"), waiting, () => [...waiting.map(drawWaiting), waiting.length && element("span", "more")]),
    fill($("own"), [board, own, sending], () => [...own.map(drawOwn), ...sending.map(drawUnsent)]),
    fill($("latest"), latest ?? null, () => (latest ? drawLatest(latest) : [])),
  ];
  if (changes.some(Boolean)) fitTray();
}

// No word is cut short while anything else can give way. The last to wait become a count.
export function fitTray() {
  const tray = $("tray");
  const isCut = (part) => [...part.querySelectorAll(".word")].some((word) => word.scrollWidth > word.clientWidth);
  const chips = [...$("waiting").querySelectorAll(".chip")];
  const showOnly = (count) => {
    chips.forEach((chip, at) => (chip.hidden = at >= count));
    const more = $("waiting").lastChild;
    if (more) Object.assign(more, { hidden: count === chips.length, textContent: `💬 +${chips.length - count}` });
  };
  showOnly(chips.length);
  tray.className = "";
  if (isCut(tray)) tray.className = "tight";
  if (isCut($("own"))) tray.className = "tight bare";
  for (let count = chips.length; count > 0 && isCut($("waiting")); ) showOnly(--count);
  fit($("latest"), 8);
}
