// @ts-check
// Finding a player.

import { link, remember } from "../addresses.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { box, entry, failure, form, loaded, page, paged } from "./layout.js";
import { api } from "./session.js";
import { idIn, playerLink, when } from "./words.js";

/** @typedef {import("../tricklog/index.js").Schemas["PlayerDetails"]} Player */

/** @type {(player: Player) => HTMLElement} */
const playerEntry = ({ id, name, created_at: joined, banned_until: banned }) =>
  entry(
    playerLink(id, name),
    [id, joined && `Joined ${when(joined)}`],
    banned && h("span.tag.alarm", "Banned"),
  );

/**
 * Text that cannot be an id or a name matches nobody.
 * @param {import("../tricklog/index.js").Problem} error
 */
function nobody(error) {
  if (error.code !== "not_found" && error.code !== "invalid_request") throw error;
  return { items: /** @type {Player[]} */ ([]), next: null };
}

/**
 * Those who have this id or external id. It needs no database.
 * @type {(text: string, signal: AbortSignal) => Promise<Player[]>}
 */
async function identified(text, signal) {
  const id = idIn(text);
  const lookups = [
    id && api.getPlayer({ player_id: id }, { signal }).then((player) => ({ items: [player] }), nobody),
    text && api.findPlayers({ external_id: text }, { signal }).catch(nobody),
  ];
  return (await Promise.all(lookups)).flatMap((found) => (found ? found.items : []));
}

/** @type {import("./layout.js").Screen} */
export function playersScreen({ given, signal }) {
  const input = h("input", { type: "search", value: given.get("q"), dir: "auto", autocomplete: "off" });
  const onlyBanned = h("input", {
    type: "checkbox",
    checked: given.has("banned"),
    onchange: () => finder.requestSubmit(),
  });

  const results = loaded(signal, async (signal) => {
    const [text, banned] = [input.value.trim(), onlyBanned.checked || null];
    const exact = (await identified(text, signal)).filter((player) => !banned || player.banned_until);
    const named = await paged(
      async (query) => {
        const found = await api
          .findPlayers({ name: text || null, banned, ...query }, { signal })
          .catch(nobody);
        return { ...found, items: found.items.filter(({ id }) => !exact.some((one) => one.id === id)) };
      },
      playerEntry,
      exact.length ? "Nobody else matches." : "No player matches.",
    ).catch((error) => [h("p.quiet", "Names cannot be searched or listed."), failure(error, search)]);
    const byId = [h("p.quiet", "With this id or external id:"), h("ul.entries", exact.map(playerEntry))];
    return [exact.length > 0 && byId, named];
  });

  function search() {
    remember(link("players", "", { q: input.value.trim() || null, banned: onlyBanned.checked || null }));
    results.restart();
  }

  const finder = form("Find", search, field("Name, id or external id", input));
  return page(
    "Players",
    h("div.box.stack.finder", finder, h("label.switch", onlyBanned, "Only banned players")),
    box("Players found", results),
  );
}
