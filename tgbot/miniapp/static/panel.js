// What fills the page outside play: the result, the next lobby, or why there is nothing to show.

import { $, button, element, fill, fit, pictures, signed } from "./dom.js";
import { rain, toast } from "./signals.js";
import { haptic, post } from "./telegram.js";
import { texts } from "./texts.js";

export const MARKS = { right: "+1", wrong: "−1", pair_gone: "0", unanswered: "0" };

// A tap that was meant for the board must not press whatever the result puts in its place.
const RESULT_GUARD_MS = 1000;
// In rows lower than this, the clues of a result go without their pictures.
const PICTURED_ROW_PX = 36;
// A word of more letters than this takes two places there.
const LONG_WORD = 14;

export function drawTeam(list, team) {
  list.hidden = !team.length;
  const redrawn = fill(list, team, () =>
    team.map(({ name, ready }) =>
      element("li", ready ? "ready" : "", element("bdi", "word", name), ready && element("span", "unseen", texts.is_ready)),
    ),
  );
  if (redrawn) fit(list, 8);
}

export class Panel {
  constructor(ask) {
    this.ask = ask;
    $("close").onclick = () => post("web_app_close");
    new ResizeObserver(() => this.refit()).observe($("recap"));
  }

  // `live` is true if the player has just seen the sprint end.
  show(view, live) {
    const { board, outcomes, offers } = view;
    this.draw(view.heading, view.detail, offers && texts[offers], () => this.take(offers));
    $("total-box").hidden = view.score === undefined;
    $("emblem").hidden = view.score !== undefined;
    $("total").textContent = signed(view.score ?? 0);
    $("panel").classList.toggle("record", Boolean(view.is_record));
    drawTeam($("seats"), view.team);
    $("recap").hidden = $("story").hidden = !outcomes.length;
    if (fill($("recap"), outcomes, () => outcomes.map((outcome) => this.drawClue(outcome, board)))) {
      $("story").textContent = texts.recap;
      this.refit();
    }
    if (!live) return;
    $("effects").textContent = "";
    $("title").focus({ preventScroll: true });
    haptic("heavy");
    if (view.is_record) rain(board);
    for (const id of ["offer", "close"]) $(id).disabled = true;
    setTimeout(() => ["offer", "close"].forEach((id) => ($(id).disabled = false)), RESULT_GUARD_MS);
  }

  showNotice(text, label, onclick) {
    this.draw(texts.title, text, label, onclick);
    for (const id of ["total-box", "seats", "recap", "story"]) $(id).hidden = true;
    $("emblem").hidden = false;
  }

  draw(title, detail, label, onclick) {
    $("title").textContent = title;
    $("detail").textContent = detail ?? "";
    Object.assign($("offer"), { hidden: !label, textContent: label, onclick });
  }

  async take(offer) {
    $("offer").disabled = true;
    toast((await this.ask({ do: offer })) ?? "");
    $("offer").disabled = false;
  }

  drawClue({ word, fate, pair, story }, board) {
    const choose = () => {
      for (const other of $("recap").children) other.classList.toggle("chosen", other === node);
      $("story").textContent = story;
      fit($("story"), 7);
    };
    const parts = [element("span", "mark", MARKS[fate]), pair && pictures(board, pair), element("span", "word", word)];
    const node = button(`clue ${fate}`, `${MARKS[fate]}. ${story}`, choose, ...parts);
    node.classList.toggle("long", word.length > LONG_WORD);
    return node;
  }

  refit() {
    const recap = $("recap");
    recap.classList.toggle("dense", recap.firstChild?.clientHeight < PICTURED_ROW_PX);
    for (const node of [...recap.querySelectorAll(".word"), $("story")]) fit(node, 7);
  }
}
