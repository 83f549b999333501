/**
 * @import { GameEvent } from "./game_feed.js"
 * @typedef {keyof typeof PACES | number | (() => number)} Pace
 */

/** What every pause is multiplied by. */
export const PACES = { slow: 1.7, calm: 1, quick: 0.45, instant: 0 };

/** @type {Record<string, number>} The least time between the last event shown and one of each type. */
const LEAD_IN_MS = {
  card_played: 650,
  bid_made: 800,
  call_made: 800,
  trump_chosen: 500,
  cards_discarded: 300,
  cards_passed: 300,
  passes_exchanged: 500,
  trick_won: 1680,
};
/** For a kind of move that is not listed. */
const OTHER_MOVE_MS = 800;
/** @type {Record<string, number>} More time after these, to look at a hand that has changed. */
const LINGER_MS = { passes_exchanged: 900, trump_chosen: 900 };

/** @param {Pace} pace */
export function factorOf(pace) {
  const factor = typeof pace === "function" ? pace() : typeof pace === "string" ? PACES[pace] : pace;
  if (typeof factor === "number" && factor >= 0 && factor < Infinity) return factor;
  throw new TypeError(
    `The pace must be ${Object.keys(PACES).join(", ")} or a number from 0 up, not ${pace}.`,
  );
}

/** @type {(event: GameEvent | null, you: number | null) => boolean} */
export const isOwnMove = (event, you) => event?.by === "player" && event.seat === you;

/** @type {(event: GameEvent, last: GameEvent | null, you: number | null) => number} */
export function calmMs(event, last, you) {
  if (isOwnMove(event, you)) return 0;
  // The move that has a deal thrown in must be seen before the summary covers it.
  const isThrownIn = event.type === "deal_scored" && last?.by;
  const leadIn = LEAD_IN_MS[event.type] ?? (event.by || isThrownIn ? OTHER_MOVE_MS : 0);
  return leadIn + (LINGER_MS[last?.type ?? ""] ?? 0);
}
