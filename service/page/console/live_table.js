// @ts-check
// A running game as a spectator sees it. The server sends a key no hand.

import { cardSign } from "../cards/names.js";
import { Felt } from "../table/felt.js";
import { drawScores, scoreboard } from "../table/scoreboard.js";
import { fill, h } from "../ui/dom.js";
import { sentence } from "../words/events.js";
import { client } from "./session.js";

/**
 * @param {import("../tricklog/index.js").View} game
 * @param {AbortSignal} signal
 * @param {() => void} onStale Called when the game starts, ends, changes a seat or scores its first deal.
 */
export function liveTable(game, signal, onStale) {
  const [felt, scores, caption] = [new Felt(game), scoreboard(), h("p.caption", { role: "status" })];
  const standing = (/** @type {typeof game} */ { status, last_deal: scored, seats }) =>
    JSON.stringify([status, Boolean(scored), seats.map(({ kind, player_id: id, away }) => [kind, id, away])]);
  /** @param {Partial<import("../tricklog/index.js").TableSnapshot>} snapshot */
  function draw({ view, event, present, connection, error }) {
    if (view && standing(view) !== standing(game)) return onStale();
    if (view) {
      felt.draw(view, present);
      drawScores(scores, view);
    }
    const trouble = error?.message ?? (connection === "offline" ? "Connection lost. Trying again…" : null);
    const words = trouble ?? (view && event ? sentence(event, view, cardSign) : "You are watching live.");
    if (caption.textContent !== words) fill(caption, words);
  }
  draw({ view: game });
  const table = client.table(game.id, { view: game, pace: "quick", holdSummaries: false });
  signal.addEventListener("abort", table.subscribe(draw));
  return h("div.live", scores, h("div.room", felt.node), caption);
}
