// @ts-check
// One game: its table while it runs, its result once it has ended, and what the operator may do to it.

import { link } from "../addresses.js";
import { terms } from "../table/terms.js";
import { button, field, select } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { capital, hasEnded, number, sideName } from "../words/names.js";
import { box, change, entry, facts, failure, loaded, page, retitle } from "./layout.js";
import { liveTable } from "./live_table.js";
import { whyNoReplay } from "./sealed.js";
import { api, isOperator } from "./session.js";
import { gameName, gameState, metadataLines, playerLink, seatName, when } from "./words.js";

/**
 * @import { Schemas, View } from "../tricklog/index.js"
 * @typedef {Schemas["Result"]} Result
 */

/** @type {Record<string, string>} */
const FORFEITS = {
  away: "They were away when the game ended",
  called_off: "They called the game off",
  idle: "The game was waiting for their move when it was given up as idle",
  missed_moves: "Bots or the clock made more than a quarter of their moves",
};

/** @type {Record<string, string>} */
const ABSENCES = {
  left: "They left the table, or a ban took them from it",
  timeout: "They ran out of time twice",
  kicked: "They kept the table waiting, and a bot was given their seat",
  removed: "The operator removed them",
  deleted: "Their account was deleted",
};

/**
 * @param {View} game
 * @param {Schemas["Seat"]} seat
 * @param {Schemas["SeatResult"] | undefined} result
 * @param {boolean} isReported
 */
function seatEntry(game, seat, result, isReported) {
  const counts = result && !game.voided && result.outcome !== "none";
  const reason = result?.forfeit_reason;
  const details = [
    hasEnded(game) && `Score ${number(game.scores[seat.side] ?? 0)}`,
    counts && result.rating_after !== null && `Rating ${result.rating_before} → ${result.rating_after}`,
    game.voided && result && result.outcome !== "none" && `Before the void: ${result.outcome}`,
    reason && (FORFEITS[reason] ?? capital(reason)),
    seat.away && ABSENCES[seat.away],
  ];
  const look = { won: ".won", forfeited: ".alarm" }[result?.outcome ?? ""] ?? "";
  const name = seat.kind === "human" ? playerLink(seat.player_id, seat.name) : seatName(seat);
  const title = [name, " ", isReported && h("span.tag.due", "Reported")];
  const row = entry(title, details, counts && h(`span.tag${look}`, capital(result.outcome)));
  row.dataset.side = String(seat.side);
  return row;
}

/** @param {View} game */
function end(game) {
  const sides = game.status === "playing" ? game.scores.map((_, side) => [side, sideName(game, side)]) : [];
  const winner = select([["", "No winners"], ...sides], "");
  function send() {
    const body = winner.value ? { winners: [Number(winner.value)] } : {};
    return change(api.endGame({ game_id: game.id, body }), "The game has ended.");
  }
  const warning = `${gameName(game)} (${game.id}) stops at once, and cannot be taken up again.`;
  confirmThen("End this game", warning, send, field("Winners", winner));
}

/** @param {View} game */
function voidGame(game) {
  const warning =
    "is taken out of ratings and statistics, and the feed takes its result back. This is for good.";
  confirmThen("Void this game", `${gameName(game)} (${game.id}) ${warning}`, () =>
    change(api.voidGame({ game_id: game.id }), "The game is voided."),
  );
}

/** @type {(game: View, result: Result | null) => HTMLElement} */
const gameFacts = (game, result) =>
  facts({
    Id: h("code", game.id),
    Made: when(game.created_at),
    Started: when(result?.started_at ?? null),
    Ended: when(result?.ended_at ?? null),
    Kind: [
      game.quick_match && "Quick match",
      game.tournament_id && "Tournament table",
      game.challenge_id && "Challenge board",
      game.practice && "Practice",
    ].find(Boolean),
    Room: game.room,
    Metadata: metadataLines(game.metadata),
    "Number in the feed": result && [
      result.number ?? "None, as it has not been recorded",
      result.voided && ", which is the entry that voids it",
    ],
    Terms: terms(game),
  });

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{ onName?: (name: string) => void, reported?: number }} more `reported` is a seat to mark.
 */
export function gameRecord(id, signal, { onName, reported }) {
  const record = loaded(signal, async (signal) => {
    const game = await api.getGame({ game_id: id || "none" }, { signal });
    const ended = hasEnded(game);
    /** @type {HTMLElement[]} */
    const missing = [];
    /** @param {unknown} error */
    const without = (error) => (missing.push(failure(error, record.reload)), null);
    const [result, replay] = await Promise.all([
      ended ? api.getResult({ game_id: id }, { signal }).catch(without) : null,
      whyNoReplay(game, signal).then(
        (why) => (why ? h("p.quiet", why) : h("a.button.primary", { href: link("replay", id) }, "Replay")),
        without,
      ),
    ]);
    signal.throwIfAborted();
    onName?.(gameName(game));
    const act = ended ? !game.voided && button("Void", () => voidGame(game)) : button("End", () => end(game));
    const seats = game.seats.map((seat) =>
      seatEntry(game, seat, result?.seats[seat.seat], seat.seat === reported),
    );
    const summary = h(
      "div.stack",
      h(game.voided ? "p.refusal" : "p.state", `${onName ? "" : `${gameName(game)}. `}${gameState(game)}.`),
      h("div.actions", replay, isOperator() && act),
      missing,
    );
    const seating = h("ul.entries", { "aria-label": "Seats" }, seats);
    return h(
      "div.columns",
      ended
        ? [h("div.stack", summary, seating), gameFacts(game, result)]
        : [liveTable(game, signal, record.reload), h("div.stack", summary, seating, gameFacts(game, null))],
    );
  });
  return box("Game", record);
}

/** @type {import("./layout.js").Screen} */
export function gameScreen({ id, signal }) {
  const heading = retitle(h("h1"), "Game");
  return page(heading, gameRecord(id, signal, { onName: (name) => retitle(heading, name) }));
}
