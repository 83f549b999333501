// @ts-check
// How the console names games, players and times.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { h } from "../ui/dom.js";
import { botTitle, capital, hasEnded, isolated, listed, nameOf, outcome, sideName } from "../words/names.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Schemas["Summary"]} Game
 */

/** @type {(time: string | null) => string | null} */
export const when = (time) =>
  time && new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @type {(id: string | null) => string} A rated match hides its players until it starts. */
const nameless = (id) => (id ? "a deleted player" : "a hidden player");

/** @type {(id: string | null, name: string | null) => HTMLElement | string} */
export const playerLink = (id, name) =>
  id && name ? h("a", { href: link("player", id) }, isolated(name)) : capital(nameless(id));

/**
 * The table gives a bot a name, which a player may have too.
 * @type {(seat: Schemas["Seat"]) => string}
 */
export const seatName = (seat) =>
  seat.kind === "bot" ? `${nameOf(seat)} (${botTitle(seat.level).toLowerCase()})` : nameOf(seat);

/**
 * "Spades with Ann, Ben and 2 bots"
 * @param {Game} game
 */
export function gameName(game) {
  const bots = game.seats.filter(({ kind }) => kind === "bot").length;
  const names = game.seats
    .filter(({ kind }) => kind === "human")
    .map((seat) => (seat.name ? nameOf(seat) : nameless(seat.player_id)));
  if (bots) names.push(bots === 1 ? "a bot" : `${bots} bots`);
  return `${variantOf(game).title} with ${listed(names) || "nobody yet"}`;
}

/** @param {Game} game */
export function gameState(game) {
  // Not "Ann & Ben win", since one of them may have forfeited.
  if (game.status === "finished" && !game.voided) {
    const sides = listed(game.winners.map((side) => sideName(game, side)));
    const decided = game.reason === "decision" ? ", by a decision" : "";
    return `Winning side${game.winners.length > 1 ? "s" : ""}: ${sides}${decided}`;
  }
  if (hasEnded(game)) return outcome(game);
  return game.status === "waiting" ? "Waiting for players" : "Being played";
}

/** @type {(metadata: Record<string, string>) => HTMLElement[] | null} */
export function metadataLines(metadata) {
  const lines = Object.entries(metadata).map(([name, value]) => h("div", `${name}: ${value}`));
  return lines.length ? lines : null;
}

/**
 * The first id in whatever was pasted, such as a link.
 * @param {string} text
 */
export const idIn = (text) => text.toLowerCase().match(/\b[0-9a-f]{24}\b/)?.[0];
