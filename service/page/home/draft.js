// @ts-check
// What the form for a new game remembers. The server may have changed since, so none of it is trusted.

import { valueOf } from "../api/variants.js";
import { keep, recall } from "../storage.js";
import { allows } from "./options.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Schemas["Variant"]} Variant
 * @typedef {Record<string, unknown>} Options
 *
 * @typedef {object} Draft
 * @property {Record<string, { players: number, options: Options }>} games By variant.
 * @property {Record<number, unknown>} sitters A bot's level or "open", by seat.
 * @property {boolean | undefined} learning Undefined until it has been chosen.
 * @property {boolean} rated
 * @property {unknown} turnSeconds
 * @property {unknown} visibility
 */

/**
 * Those of `options` that the game has and allows, and that differ from the usual ones.
 * @type {(variant: Variant, players: number, options?: Options) => Options}
 */
export const houseRules = (variant, players, options) =>
  Object.fromEntries(
    variant.options.flatMap((option) => {
      const value = options?.[option.name];
      return allows(option, players, value) && value !== valueOf(option, players)
        ? [[option.name, value]]
        : [];
    }),
  );

/** @type {(variants: Variant[]) => Draft} */
export function recallDraft(variants) {
  const { games, sitters, learning, rated, turnSeconds, visibility } = recall("draft") ?? {};
  const known = variants.map((variant) => {
    const stored = games?.[variant.name];
    const players = variant.players.includes(stored?.players) ? stored.players : variant.usual_players;
    return [variant.name, { players, options: houseRules(variant, players, stored?.options) }];
  });
  return {
    games: Object.fromEntries(known),
    sitters: { ...sitters },
    learning,
    rated: rated === true,
    turnSeconds,
    visibility,
  };
}

/** @type {(draft: Draft) => void} */
export const keepDraft = (draft) => keep("draft", draft);
