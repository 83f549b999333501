// Who has entered, the standings, and a round's tables.

import { link } from "../addresses.js";
import { me } from "../api/player.js";
import { table } from "../challenge/results.js";
import { lead, percent } from "../challenge/words.js";
import { h } from "../ui/dom.js";
import { hasEnded, isolated, number, sideName } from "../words/names.js";
import { mayOrganise, removeButton } from "./organiser.js";
import { SEALED } from "./words.js";

export function entrantList(tournament, { items }, refresh) {
  if (!items.length) return h("p.quiet", "Nobody has entered yet.");
  function row(entry) {
    const { player_id: id, partner_id: partner } = entry;
    const stands = partner && (entry.mutual || !entry.has_played);
    const note = stands && `${entry.mutual ? "With" : "Has named"} ${isolated(entry.partner_name)}`;
    return h(
      id === me()?.id ? "li.you" : "li",
      h("div", h("div.name", isolated(entry.name)), note && h("div.name", h("small", note))),
      mayOrganise(tournament) && id !== me().id && removeButton(tournament, entry, refresh),
    );
  }
  return h("ul.entrants", { "aria-label": "Players" }, items.map(row));
}

export const standingsTable = (page) =>
  table("Standings", ["Rank", "Player", "Lead", "Score"], page, (row, name) => [
    h("td", row.rank),
    name,
    h("td", lead(row.lead)),
    h("td", h("b", percent(row.percent))),
  ]);

export function standingsList(tournament, page) {
  if (!page.rounds_scored) return h("p.quiet", "There are standings once a round has ended.");
  const others = tournament.duplicate ? "that held your cards at the other tables" : "at your table";
  return [
    h("h2", tournament.status === "finished" ? "Final standings" : `After round ${page.rounds_scored}`),
    standingsTable(page),
    h(
      "small",
      "Your lead is your side’s score against the others at your table. A round scores the share of the sides " +
        `${others} whose lead you beat. Your score is the mean of the rounds, and the total lead breaks a tie. ` +
        "A forfeit scores 0, and takes the round’s worst lead.",
    ),
  ];
}

/** `sameCards` is the side that held the player's cards, in a duplicate round. */
function tableCard(game, title, sealed, sameCards) {
  const isOwn = game.you !== null;
  function side(index) {
    const seats = game.seats.filter((seat) => seat.side === index);
    const absence = game.status === "finished" && !sealed ? "Forfeit" : "Away";
    const notes = [!isOwn && index === sameCards && "Your cards", seats.some(({ away }) => away) && absence];
    return h(
      index === sameCards || seats.some(({ seat }) => seat === game.you) ? "li.you" : "li",
      h("span.name", sideName(game, index)),
      notes.map((note) => note && h("small", note)),
      index in game.scores && h("b", number(game.scores[index])),
    );
  }
  const open = (screen, text) =>
    h("a", { href: link(screen, game.id), "aria-label": `${text}: ${title}` }, text);
  const state = { finished: "Ended", abandoned: "Not played out" }[game.status] ?? "Playing";
  return h(
    "li",
    h(
      "header",
      h("strong", title),
      h(hasEnded(game) ? "span.tag" : "span.tag.won", state),
      hasEnded(game)
        ? !sealed && open("replay", "Replay")
        : (isOwn || !sealed) && open("game", isOwn ? "Play" : "Watch"),
    ),
    h("ul", [...new Set(game.seats.map((seat) => seat.side))].map(side)),
  );
}

/** The player's own table comes first. */
export function tableList(tournament, { round, items, you, sealed }) {
  const sameCards = tournament.duplicate ? you?.seats[you.you].side : undefined;
  const card = (game, title) => tableCard(game, title, sealed, sameCards);
  const isVoid = tournament.status === "abandoned" && round > tournament.rounds_scored;
  return [
    isVoid && h("p.quiet", "This round was called off, so it does not count."),
    tournament.duplicate && h("p.quiet", sealed ? SEALED : "Every table played the same cards."),
    h(
      "ul.tables",
      { "aria-label": `Tables of round ${round}` },
      you && card(you, "Your table"),
      items.map((game, index) => game.id !== you?.id && card(game, `Table ${index + 1}`)),
    ),
  ];
}
