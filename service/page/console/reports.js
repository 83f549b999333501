// @ts-check
// Lists of what players have reported.

import { link, remember } from "../addresses.js";
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, isolated } from "../words/names.js";
import { box, entry, loaded, page, paged } from "./layout.js";
import { api } from "./session.js";
import { when } from "./words.js";

/** @typedef {import("../tricklog/index.js").Schemas["Report"]} Report */

/** @type {Record<string, string>} */
const REASONS = { name: "an abusive name", other: "something else" };

/** @param {Report} report */
export function reportName({ player_id: id, player_name: now, reported_name: then, reason }) {
  const name = then ?? now;
  const whom = name ? isolated(name) : id ? "A deleted player" : "A bot";
  return `${whom}, reported for ${REASONS[reason] ?? reason}`;
}

/** @type {(report: Report) => HTMLElement} */
const reportEntry = (report) =>
  entry(
    h("a", { href: link("report", report.id) }, reportName(report)),
    [when(report.created_at), `By ${isolated(report.reporter_name ?? "a deleted player")}`],
    h(report.status === "open" ? "span.tag.due" : "span.tag", capital(report.status)),
  );

/**
 * @param {Parameters<typeof api.listReports>[0]} filter
 * @param {AbortSignal} signal
 * @param {number} [limit]
 */
export const reportList = (filter, signal, limit) =>
  paged(
    (query) => api.listReports({ ...filter, ...query }, { signal }),
    reportEntry,
    "There are none.",
    limit,
  );

/** @type {import("./layout.js").Screen} */
export function reportsScreen({ given, signal }) {
  const status = select(
    [
      ["open", "Open"],
      ["closed", "Closed"],
    ],
    given.get("status"),
  );
  const list = loaded(signal, (signal) => reportList({ status: status.value }, signal));
  function onchange() {
    remember(link("reports", "", { status: status.value }));
    list.restart();
  }
  return page("Reports", box("Newest first", h("div.filters", { onchange }, field("Show", status)), list));
}
