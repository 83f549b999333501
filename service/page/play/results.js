// The panels at the end of a deal and of a game.

import { link } from "../addresses.js";
import { dealTable } from "../table/sheet.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fetched } from "../ui/lazy.js";
import { complain } from "../ui/notice.js";
import { number, outcome, sideName } from "../words/names.js";
import { backToLastGame, enterAgain, hasRematch, rematchControls } from "./rematch.js";

const panel = (label, ...content) =>
  h("div.panel.result", { role: "group", "aria-label": label, tabindex: -1 }, content);

export const dealPanel = (view, scored, onRead) =>
  panel(
    `Deal ${scored.deal}`,
    dealTable(view, scored),
    h("div.actions", h("p.due", { role: "status" }), button("Continue", onRead, "primary")),
  );

function boardPanel(view, signal) {
  const standings = h("a.button", { href: link("challenge", view.challenge_id) }, "Standings");
  const node = panel("Board over", h("h2", "The board is over"), h("div.actions", standings));
  fetched(import("../challenge/after_board.js"))
    .then(({ showBoardResult }) => showBoardResult(node, view, signal))
    .catch(complain);
  return node;
}

function ratingLine(view, signal) {
  const line = h("p", { role: "status" });
  fetched(import("../ratings/change.js"))
    .then(({ showRatingChange }) => showRatingChange(line, view, signal))
    .catch(complain);
  return line;
}

function roundPanel(view, standings, signal) {
  const news = h("div.coming");
  const back = h("a.button.primary", { href: link("tournament", view.tournament_id) }, "Tournament");
  const actions = h("div.actions", back);
  fetched(import("../tournament/at_table.js"))
    .then(({ showWhatFollows }) => showWhatFollows(news, actions, view, signal))
    .catch(complain);
  return panel("Game over", h("h2", outcome(view)), standings, news, actions);
}

export function gamePanel(view, invite, signal) {
  if (view.challenge_id && view.you !== null) return boardPanel(view, signal);
  const sides = view.scores.map((score, side) => ({ score, side }));
  sides.sort((a, b) => (view.lowest_wins ? a.score - b.score : b.score - a.score));
  const rows = sides.map(({ score, side }) =>
    h("li", { "data-side": side }, h("span.name", sideName(view, side)), h("b", number(score))),
  );
  const standings = !view.voided && h("ol.standings", rows);
  if (view.tournament_id) return roundPanel(view, standings, signal);
  const rematch = hasRematch(view) && rematchControls(view, signal);
  return panel(
    "Game over",
    h("h2", outcome(view)),
    view.deal && standings,
    view.rated && !view.voided && view.deal && view.you !== null && ratingLine(view, signal),
    rematch.lines,
    h(
      "div.actions",
      rematch.buttons,
      enterAgain(view, signal),
      backToLastGame(view),
      view.deal && h("a.button", { href: link("replay", view.id, { invite }) }, "Replay"),
      h("a.button", { href: "#/" }, "New game"),
    ),
  );
}
