// @ts-check
// Reporting a seat to the operator.

import { Problem, post, serverNow } from "../api/client.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../words/names.js";
import { statusLine } from "./status_line.js";

/**
 * @import { View } from "../tricklog/index.js"
 * @import { Seat } from "./seat_menu.js"
 */

/** @type {Record<string, string>} */
const REASONS = {
  cheating: "Cheating",
  stalling: "Holding up the game",
  name: "An offensive name",
  other: "Something else",
};

/** How far the page's idea of the server's time can be out. */
const CLOCK_ERROR_MS = 3000;

/** The ids of the reports that this tab has been given. A repeat is answered with the first one. */
const received = new Set();

/**
 * A report names a seat, and before the start its player may have moved or made way for another.
 * @param {View} view
 * @param {Seat} seat As it was when the menu opened.
 */
function presentSeat(view, seat) {
  const now = view.seats.find((one) =>
    seat.player_id ? one.player_id === seat.player_id : one.seat === seat.seat && one.kind === "bot",
  );
  if (!now) throw new Problem({ detail: `${nameOf(seat)} has left the table, so cannot be reported.` });
  return now.seat;
}

/** @type {(view: View, seat: Seat, reason: string) => Promise<string>} */
async function send(view, seat, reason) {
  const askedAt = serverNow();
  const body = { game_id: view.id, seat: presentSeat(view, seat), reason };
  // The game goes on under the menu, so a failure is told soon.
  const report = await post("/reports", body, { attempts: 2 });
  const isRepeat = received.has(report.id) || Date.parse(report.created_at) < askedAt - CLOCK_ERROR_MS;
  received.add(report.id);
  const what = `${nameOf(seat)} for ${REASONS[report.reason].toLowerCase()}`;
  return isRepeat
    ? `You have already reported ${what} in this game. Once is enough.`
    : `Thank you. You have reported ${what}.`;
}

/** @type {(view: () => View, seat: Seat) => HTMLElement} */
export function reportForm(view, seat) {
  const status = statusLine();
  const choices = Object.entries(REASONS)
    .filter(([reason]) => reason !== "name" || seat.kind !== "bot")
    .map(([value, words]) => h("label", h("input", { type: "radio", name: "reason", value }), words));
  const onsubmit = status.attempt(() => {
    const reason = form.elements.reason.value;
    if (!reason) throw new Problem({ detail: "Choose a reason first." });
    return send(view(), seat, reason);
  });
  const form = h(
    "form.stack",
    { onsubmit },
    h("fieldset", h("legend", "Report to the operator"), choices),
    h("button.primary", "Send report"),
    status.node,
  );
  return form;
}
