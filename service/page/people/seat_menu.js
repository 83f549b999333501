// @ts-check
// What a player can do about somebody else at the table: report them, or block them.

import { hasDatabase } from "../api/database.js";
import { me } from "../api/player.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { styleSheet } from "../ui/style_sheet.js";
import { nameOf } from "../words/names.js";
import { blockSwitch } from "./blocks.js";
import { reportForm } from "./report.js";

/**
 * @import { Schemas, View } from "../tricklog/index.js"
 * @typedef {Schemas["Seat"]} Seat
 */

await styleSheet("/page/style/seat_menu.css");

export class SeatMenus {
  #view;
  #places;
  #hasDatabase = false;

  /**
   * @param {() => View} view Gives the table as it stands, since moves go on under an open menu.
   * @param {HTMLElement[]} plates By seat. Each gets a button that covers it.
   */
  constructor(view, plates) {
    this.#view = view;
    this.#places = plates.map((plate) => {
      const [frame, place] = [h("div.with-menu"), h("span")];
      plate.replaceWith(frame);
      frame.append(plate, place);
      return place;
    });
    this.#askForDatabase();
  }

  draw() {
    for (const seat of this.#view().seats) {
      const label = this.#label(seat);
      const fields = { type: "button", title: label, "aria-label": label, onclick: () => this.#open(seat) };
      redraw(this.#places[seat.seat], [label, seat.player_id], () => label && h("button", fields));
    }
  }

  /** The same menus as a list, since on a phone a panel can cover the seats. */
  list() {
    const seats = this.#view().seats.filter((seat) => this.#label(seat));
    const buttons = seats.map((seat) => button(h("bdi.name", nameOf(seat)), () => this.#open(seat)));
    const title = this.#mayReport() ? "Report or block a player" : "Block a player";
    return seats.length > 0 && h("details", h("summary", title), h("div.stack", h("div.people", buttons)));
  }

  async #askForDatabase() {
    this.#hasDatabase = await hasDatabase();
    this.draw();
  }

  #mayReport() {
    return this.#hasDatabase && this.#view().you !== null;
  }

  /**
   * Null if the seat has no menu. A deleted player has no name, and neither has one whom a rated match hides.
   * @param {Seat} seat
   */
  #label(seat) {
    if (!me() || seat.seat === this.#view().you) return null;
    if (seat.kind === "bot") return this.#mayReport() ? `Report ${nameOf(seat)}` : null;
    return seat.name && `${this.#mayReport() ? "Report or block" : "Block"} ${nameOf(seat)}`;
  }

  /** @param {Seat} seat */
  async #open(seat) {
    const report = h("div.contents");
    const { player_id: id } = seat;
    const box = dialog(nameOf(seat), report, id && blockSwitch(id, nameOf(seat)));
    box.classList.add("seat-menu");
    // The first question may have been lost with the network.
    if (!this.#hasDatabase) await this.#askForDatabase();
    fill(report, this.#mayReport() && reportForm(this.#view, seat));
  }
}
