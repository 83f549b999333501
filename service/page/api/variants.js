import { get } from "./client.js";

let known = null;

export async function loadVariants() {
  known ??= (await get("/variants", {}, { token: null })).items;
  return known;
}

/** Only after `loadVariants`. */
export const variantOf = (view) =>
  known.find(({ name }) => name === view.variant) ?? { title: view.variant, options: [], reasons: [] };

/** What was chosen for an option, or else its default for this many players. */
export const valueOf = (option, players, chosen = {}) =>
  chosen[option.name] ?? option.default_by_players?.[players] ?? option.default;
