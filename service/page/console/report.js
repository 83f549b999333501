// @ts-check
// One report, beside its game and its player's record.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameRecord } from "./game.js";
import { box, change, columns, facts, loaded, page, retitle } from "./layout.js";
import { playerRecord } from "./player.js";
import { reportName } from "./reports.js";
import { api, isOperator } from "./session.js";
import { playerLink, when } from "./words.js";

/** @type {import("./layout.js").Screen} */
export async function reportScreen({ id, signal }) {
  const read = (/** @type {AbortSignal} */ signal) => api.getReport({ report_id: id || "none" }, { signal });
  const first = await read(signal);
  const heading = h("h1", reportName(first));
  const details = loaded(signal, async (signal) => {
    const report = await read(signal);
    retitle(heading, reportName(report));
    const isOpen = report.status === "open";
    const toggle = () =>
      change(
        api.updateReport({ report_id: id, body: { status: isOpen ? "closed" : "open" } }),
        isOpen ? "The report is closed." : "The report is open again.",
      );
    return [
      facts({
        State: isOpen ? "Open" : `Closed on ${when(report.closed_at)}`,
        "Made by": playerLink(report.reporter_id, report.reporter_name),
        "Made on": when(report.created_at),
      }),
      isOperator() &&
        (isOpen ? button("Close the report", toggle, "primary") : button("Open it again", toggle)),
    ];
  });
  const nobody = first.player_id
    ? "This player has been deleted, and has no record."
    : "A bot has no record. The game’s replay checks every move and the shuffle.";
  const player = first.player_id && first.player_name && playerRecord(first.player_id, signal);
  return page(
    heading,
    columns(
      [box("Report", details), gameRecord(first.game_id, signal, { reported: first.seat })],
      player || box("Record", h("p", nobody)),
    ),
  );
}
