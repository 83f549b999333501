// @ts-check
// Lists of games, and opening one by its id.

import { link, remember } from "../addresses.js";
import { loadVariants } from "../api/variants.js";
import { Problem } from "../tricklog/index.js";
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { box, entry, form, loaded, page, paged } from "./layout.js";
import { api } from "./session.js";
import { gameName, gameState, idIn, when } from "./words.js";

/** @import { Schemas } from "../tricklog/index.js" */

/** @type {(game: Schemas["Summary"]) => HTMLElement} */
const gameEntry = (game) =>
  entry(
    h("a", { href: link("game", game.id) }, gameName(game)),
    [when(game.created_at), game.room && `Room ${game.room}`, game.rated && "Rated", gameState(game)],
    game.status === "playing" && h("span.tag.won", "Live"),
  );

/**
 * @param {Parameters<typeof api.listGames>[0]} filter
 * @param {string} ifEmpty
 * @param {AbortSignal} signal
 * @param {number} [limit]
 */
export const gameList = (filter, ifEmpty, signal, limit) =>
  paged((query) => api.listGames({ ...filter, ...query }, { signal }), gameEntry, ifEmpty, limit);

/** @type {import("./layout.js").Screen} */
export async function gamesScreen({ given, signal }) {
  const pasted = h("input", { required: true, autocomplete: "off" });
  function open() {
    const id = idIn(pasted.value);
    if (!id)
      throw new Problem({ detail: "That holds no game’s id, which is 24 digits and letters from a to f." });
    location.hash = link("game", id);
  }

  /** @type {Schemas["Variant"][]} */
  const variants = await loadVariants();
  const variant = select(
    [["", "Any"], ...variants.map(({ name, title }) => [name, title])],
    given.get("variant"),
  );
  const status = select(
    [
      ["", "Any"],
      ["playing", "Being played"],
      ["waiting", "Waiting"],
    ],
    given.get("status"),
  );
  const filter = () => ({ variant: variant.value || null, status: status.value || null });
  const list = loaded(signal, (signal) => gameList(filter(), "No such game is running.", signal));
  function onchange() {
    remember(link("games", "", filter()));
    list.restart();
  }
  return page(
    "Games",
    h("div.box.finder", form("Open", open, field("A game’s id, or a link to it", pasted))),
    box(
      "Running games",
      h("div.filters", { onchange }, field("Game", variant), field("State", status)),
      list,
    ),
  );
}
