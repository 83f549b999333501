import { get } from "./client.js";

const UNKNOWN = { description: "", how_to_play: [], scoring: [], options: [], reasons: [], levels: [] };

let known = null;

export async function loadVariants() {
  known ??= (await get("/variants", {}, { token: null })).items;
  return known;
}

/** Only after `loadVariants`. */
export const variantOf = (view) =>
  known.find(({ name }) => name === view.variant) ?? { ...UNKNOWN, title: view.variant };

/** What was chosen for an option, or else its default for this many players. */
export const valueOf = (option, players, chosen = {}) =>
  chosen[option.name] ?? option.default_by_players?.[players] ?? option.default;
