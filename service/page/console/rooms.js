// @ts-check
// The rooms and their terms.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { ruleTags } from "../table/terms.js";
import { button } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { botTitle, duration, isolated } from "../words/names.js";
import { change, facts, loaded, page } from "./layout.js";
import { api, isOperator } from "./session.js";
import { metadataLines } from "./words.js";

/** @typedef {import("../tricklog/index.js").Schemas["Room"]} Room */

/** @param {Room} room */
function remove({ name, title }) {
  const warning = `${isolated(title)} (${name}) and its terms are gone for good. Its open tables stay.`;
  confirmThen("Delete this room", warning, () => change(api.deleteRoom({ name }), "The room is deleted."));
}

/** @type {(room: Room) => HTMLElement} */
const roomBox = (room) =>
  h(
    "section.box.stack",
    { "aria-label": `Room ${room.name}` },
    h("h2", isolated(room.title)),
    facts({
      Name: h("code", room.name),
      Game: `${variantOf(room).title} for ${room.players}${room.rated ? ", rated" : ""}`,
      Rules: h("ul.terms", ruleTags(variantOf(room), room.players, room.options)),
      Clock: room.turn_seconds ? `${duration(room.turn_seconds)} for each move` : "None",
      Bots: room.start_in_seconds
        ? `${botTitle(room.level)}s after ${duration(room.start_in_seconds)}`
        : "Never",
      Entry: room.entry === "open" ? "Anyone" : "Through the operator",
      Metadata: metadataLines(room.metadata),
      Waiting: room.waiting,
    }),
    isOperator() &&
      h(
        "div.actions",
        h("a.button", { href: link("room", room.name) }, "Change"),
        button("Delete", () => remove(room)),
      ),
  );

/** @type {import("./layout.js").Screen} */
export const roomsScreen = ({ signal }) =>
  page(
    "Rooms",
    isOperator() && h("div", h("a.button.primary", { href: link("room", "") }, "Make a room")),
    loaded(signal, async (signal) => {
      const { items } = await api.listRooms({}, { signal });
      return items.length ? h("div.cells", items.map(roomBox)) : h("p.box.quiet", "There are no rooms.");
    }),
  );
