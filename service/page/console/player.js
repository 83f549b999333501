// @ts-check
// A player's record: who they are, and their games, ratings, companions and reports.

import { variantOf } from "../api/variants.js";
import { h } from "../ui/dom.js";
import { counted, isolated } from "../words/names.js";
import { gameList } from "./games.js";
import { box, columns, facts, loaded, page, retitle, table } from "./layout.js";
import { noteForm } from "./note.js";
import { playerActions } from "./player_actions.js";
import { reportList } from "./reports.js";
import { api, isOperator } from "./session.js";
import { metadataLines, playerLink, when } from "./words.js";

/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => (whole ? `${part} (${Math.round((100 * part) / whole)}%)` : "–");

/** @type {(id: string, signal: AbortSignal) => Promise<unknown>} */
async function ratings(id, signal) {
  const { items } = await api.listStatistics({ player_id: id }, { signal });
  if (!items.length) return h("p.quiet", "No game has counted yet.");
  const rows = items.map((stats) => [
    variantOf(stats).title,
    [stats.rating ?? "–", stats.rating !== null && stats.provisional && h("small", " provisional")],
    stats.games,
    share(stats.won, stats.games),
    stats.forfeited,
  ]);
  return table(["Game", "Rating", "Games", "Won", "Forfeits"], rows);
}

/** @type {(id: string, signal: AbortSignal) => Promise<unknown>} */
async function companions(id, signal) {
  const { items, games } = await api.listCompanions({ player_id: id }, { signal });
  if (!items.length) return h("p.quiet", "They have not ended a game with another person.");
  const rows = items.map((one) => [
    playerLink(one.player_id, one.name),
    one.games,
    share(one.wins, one.games),
    one.as_partners,
    share(one.wins_as_partners, one.as_partners),
  ]);
  return [
    h("p.quiet", `Who sat in this player’s last ${counted(games, "game")}, and how often this player won.`),
    table(["With", "Games", "Won", "As partners", "Won as partners"], rows),
  ];
}

/**
 * The player's sections. `onName` is told the name whenever it is read.
 * @type {(id: string, signal: AbortSignal, onName?: (name: string) => void) => HTMLElement[]}
 */
export function playerRecord(id, signal, onName) {
  // It lies outside what is loaded again, so that another action loses nothing that was typed.
  const note = isOperator() ? noteForm(id) : null;
  const details = loaded(signal, async (signal) => {
    const player = await api.getPlayer({ player_id: id }, { signal });
    onName?.(isolated(player.name));
    note?.show(player.note);
    const ban = [`Banned until ${when(player.banned_until)}`, player.ban_reason].filter(Boolean).join(": ");
    return [
      player.banned_until && h("p.refusal", ban),
      facts({
        Name: [onName ? isolated(player.name) : playerLink(id, player.name), player.bot && " (a program)"],
        Id: h("code", player.id),
        Joined: when(player.created_at),
        Metadata: metadataLines(player.metadata),
        Note: !note && player.note,
      }),
      isOperator() && playerActions(player),
    ];
  });
  /** @type {(title: string, load: (signal: AbortSignal) => Promise<unknown>) => HTMLElement} */
  const section = (title, load) => box(title, loaded(signal, load));
  return [
    box("Record", details, note?.node),
    section("Ratings", (signal) => ratings(id, signal)),
    section("Companions", (signal) => companions(id, signal)),
    section("Games", (signal) => gameList({ player_id: id }, "They have no games.", signal, 10)),
    section("Reports about them", (signal) => reportList({ player_id: id }, signal, 5)),
    section("Reports by them", (signal) => reportList({ reporter_id: id }, signal, 5)),
  ];
}

/** @type {import("./layout.js").Screen} */
export async function playerScreen({ id, signal }) {
  // An unknown id is then refused once, and not by every section.
  const player = await api.getPlayer({ player_id: id || "none" }, { signal });
  const heading = h("h1", isolated(player.name));
  const sections = playerRecord(player.id, signal, (name) => retitle(heading, name));
  return page(heading, columns(sections.slice(0, 3), sections.slice(3)));
}
