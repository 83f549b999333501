// The standings and a board's results as tables, and the button that plays on.

import { goToGame, link } from "../addresses.js";
import { post } from "../api/client.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { canPlay, lead, percent, played, playerName } from "./words.js";

/** The player's own row comes last if it is not among those shown. */
export function table(label, headings, { items, you }, cells) {
  const isYou = (row) => row.player_id === you?.player_id;
  const name = (row) => h("th.name", { scope: "row" }, isYou(row) ? "You" : playerName(row));
  const rows = !you || items.some(isYou) ? items : [...items, you];
  const heading = (text) => h(text === "Player" ? "th.name" : "th", { scope: "col" }, text);
  return h(
    "table.places",
    { "aria-label": label },
    h("thead", h("tr", headings.map(heading))),
    h(
      "tbody",
      rows.map((row) => h(isYou(row) ? "tr.you" : "tr", cells(row, name(row)))),
    ),
  );
}

export const standingsTable = (page) =>
  table("Standings", ["Rank", "Player", "Boards", "Score"], page, (row, name) => [
    h("td", row.rank),
    name,
    h("td", row.boards_played),
    h("td", h("b", percent(row.percent))),
  ]);

export const boardTable = (board, page) =>
  table(`Board ${board}`, ["Player", "Lead", "Score", h("span.unseen", "Replay")], page, (row, name) => [
    name,
    h("td", row.counted ? lead(row.lead) : h("small", "Not finished")),
    h("td", h("b", percent(row.percent))),
    h(
      "td",
      h("a", { href: link("replay", row.game_id), "aria-label": `Replay ${playerName(row)}` }, "Replay"),
    ),
  ]);

export function playButton(challenge) {
  async function play() {
    await requireName();
    goToGame(await post(`/challenges/${challenge.id}/games`));
  }
  return canPlay(challenge) && button(`Play board ${played(challenge) + 1}`, play, "primary");
}
