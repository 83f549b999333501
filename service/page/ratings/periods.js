// Choosing a leaderboard's period, and stepping to earlier ones.

import { hasCome } from "../time.js";
import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const PERIODS = [
  [null, "All time"],
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
];
const DAY_MS = 86_400_000;

// The days are the server's. They are read and written as UTC, so the browser's own zone cannot shift them.
const dayFrom = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

function title(kind, { first_day, last_day }) {
  const parts = kind === "month" ? { month: "long", year: "numeric" } : { dateStyle: "medium" };
  const format = new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
  return format.formatRange(new Date(first_day), new Date(last_day));
}

/** `to(changes)` gives the address of this leaderboard with those changes. */
export function periodTabs(chosen, to) {
  const tab = ([period, label]) =>
    h(
      "a.button",
      {
        href: to(period ? { period } : { period, on: null, room: null }),
        "aria-current": period === chosen && "page",
      },
      label,
    );
  return h("nav.periods", { "aria-label": "Period" }, PERIODS.map(tab));
}

export function periodSteps(kind, period, to) {
  const step = (name, label, on) =>
    h("a.button.repeats", { href: to({ on }), title: label, "aria-label": label }, icon(name));
  return h(
    "div.period",
    step("previous", `Earlier ${kind}`, dayFrom(period.first_day, -1)),
    h("h2", title(kind, period)),
    hasCome(period.ends_at) && step("next", `Later ${kind}`, dayFrom(period.last_day, 1)),
  );
}
