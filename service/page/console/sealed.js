// @ts-check
// The API lets a key read cards that other tables are still playing. The console does not show them.

import { hasCome } from "../time.js";
import { hasEnded } from "../words/names.js";
import { api } from "./session.js";

/** @typedef {import("../tricklog/index.js").View} View */

/** @type {(game: View, signal: AbortSignal) => Promise<boolean>} */
async function isInSealedRound({ id, tournament_id }, signal) {
  const { duplicate, in_play: inPlay, round } = await api.getTournament({ tournament_id }, { signal });
  if (!duplicate || !inPlay) return false;
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {import("../tricklog/index.js").Schemas["Round"]} */
    const page = await api.getRound({ tournament_id, round, cursor, limit: 200 }, { signal });
    if (page.items.some((table) => table.id === id)) return page.sealed;
    cursor = page.next;
  } while (cursor);
  return false;
}

/** @type {(game: View, signal: AbortSignal) => Promise<string | null>} A fork has the cards of its origin. */
async function whySealed(game, signal) {
  if (game.tournament_id && (await isInSealedRound(game, signal)))
    return "Other tables are playing the same cards. The replay opens when the round has ended.";
  if (game.challenge_id) {
    const challenge = await api.getChallenge({ challenge_id: game.challenge_id }, { signal });
    if (!hasCome(challenge.closes_at))
      return "Others can still play this challenge’s cards. The replay opens when the challenge closes.";
  }
  const first = game.practice && (await api.listEvents({ game_id: game.id, limit: 1 }, { signal })).items[0];
  if (!first || !first.forked_from?.game_id) return null;
  const origin = await api.getGame({ game_id: first.forked_from.game_id }, { signal }).catch((error) => {
    if (error.code !== "not_found") throw error;
  });
  return origin ? whySealed(origin, signal) : null;
}

/**
 * Null if the game may be replayed. It throws if that cannot be told.
 * @type {(game: View, signal: AbortSignal) => Promise<string | null>}
 */
export async function whyNoReplay(game, signal) {
  const why = await whySealed(game, signal);
  if (why) return why;
  if (hasEnded(game)) return game.deal ? null : "No cards were dealt, so there is nothing to replay.";
  return game.last_deal ? null : "A replay shows every hand, so it opens once the first deal is over.";
}
