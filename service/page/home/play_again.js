// @ts-check
// A game that one tap starts: another like the last, or a newcomer's first.

import { goToGame } from "../addresses.js";
import { post } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { otherHumans } from "../table/company.js";
import { requireName, requireToken } from "../ui/identity.js";
import { counted, listed, nameOf } from "../words/names.js";
import { houseRules } from "./draft.js";
import { enterRoom } from "./rooms.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Schemas["Summary"]} Summary
 * @typedef {Schemas["Variant"]} Variant
 */

/**
 * A board or a tournament's table cannot be asked for again, nor a game that the server no longer has.
 * @type {(game: Summary) => boolean}
 */
export const canPlayAgain = (game) =>
  Boolean(game.moved_at && game.you !== null && variantOf(game).name) &&
  !(game.challenge_id || game.tournament_id || game.operator_entry);

/** @type {(game: Summary) => Record<string, unknown>} */
const rulesOf = (game) => houseRules(variantOf(game), game.seats.length, game.options);

/**
 * What `playAgain` would start, in a line.
 * @type {(game: Summary) => string}
 */
export function againInWords(game) {
  const levels = new Set(game.seats.filter(({ kind }) => kind === "bot").map(({ level }) => level));
  const bots = `Against ${levels.size === 1 ? String([...levels][0]).replaceAll("_", " ") : "the same"} bots`;
  const friends = otherHumans(game).map(nameOf);
  const company = game.room
    ? "In the same room"
    : game.quick_match
      ? "A quick match"
      : friends.length
        ? `A new table, to invite ${listed(friends)}`
        : bots;
  const rules = Object.keys(rulesOf(game)).length;
  return [company, game.aids && "Learning", game.rated && "Rated", rules && counted(rules, "house rule")]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(game: Summary) => Promise<void>} */
export async function playAgain(game) {
  if (game.room) return enterRoom(game.room);
  const { variant, aids, rated, visibility, turn_seconds } = game;
  const terms = { variant, options: rulesOf(game) };
  const isAlone = !game.quick_match && !otherHumans(game).length;
  if (!isAlone) await requireName();
  if (game.quick_match) return goToGame(await post("/matches", { ...terms, rated }));
  const others = [...game.seats, ...game.seats].slice(Number(game.you) + 1).slice(0, game.seats.length - 1);
  const seats = others.map(({ kind, level }) =>
    kind === "bot"
      ? { kind, level: variantOf(game).levels.includes(level) ? level : "normal" }
      : { kind: "open" },
  );
  const table = { seats: [{ kind: "me" }, ...seats], visibility, turn_seconds };
  goToGame(await post("/games", { ...terms, ...table, aids: aids && isAlone, rated: rated && isAlone }));
}

/**
 * Only bots will see the player, so nobody is asked for a name.
 * @type {(variant: Variant) => Promise<void>}
 */
export async function playFirstGame({ name, usual_players: players }) {
  await requireToken();
  const bots = Array.from({ length: players - 1 }, () => ({ kind: "bot", level: "normal" }));
  goToGame(await post("/games", { variant: name, seats: [{ kind: "me" }, ...bots], aids: true }));
}
