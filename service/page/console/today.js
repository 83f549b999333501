// @ts-check
// The server's health now, and its last 30 days.

import { variantOf } from "../api/variants.js";
import { every } from "../time.js";
import { h } from "../ui/dom.js";
import { capital } from "../words/names.js";
import { dayChart, dayName } from "./day_chart.js";
import { box, facts, loaded, page, table } from "./layout.js";
import { api } from "./session.js";

const REFRESH_MS = 30_000;

/** @type {Record<string, string>} */
const DATABASE = { ok: "Working", down: "Down", off: "None" };

/** @type {[string, "games" | "players" | "new_players" | "forfeits" | "median_wait_seconds"][]} */
const SERIES = [
  ["Games", "games"],
  ["Players", "players"],
  ["New players", "new_players"],
  ["Forfeits", "forfeits"],
  ["Median wait (s)", "median_wait_seconds"],
];

/** @type {(title: string, numbers: Record<string, number>, ifNone: string) => HTMLElement} */
function counts(title, numbers, ifNone) {
  const some = Object.entries(numbers).filter(([, count]) => count);
  const named = Object.fromEntries(some.map(([name, count]) => [capital(name), count]));
  return h("div", h("h3", title), some.length ? facts(named, "counts") : h("p.quiet", ifNone));
}

/** @param {AbortSignal} signal */
async function health(signal) {
  const status = await api.getStatus({}, { signal });
  const warnings = [
    !status.workers && "No worker is running, so bots, clocks and replays stand still.",
    status.database === "down" && "The database is down. Games go on, but history and reports must wait.",
    !status.durable && "Redis does not write each move to disk at once, so a crash could lose some.",
  ];
  const figures = {
    "Running games": h("a", { href: "#/games/" }, status.running_games),
    "Open reports": status.open_reports !== null && h("a", { href: "#/reports/" }, status.open_reports),
    Players: status.players,
    Workers: status.workers,
    Database: DATABASE[status.database],
  };
  const behind = { "unrecorded games": status.unrecorded_games, ...status.projection_lags };
  return [
    warnings.map((words) => words && h("p.refusal", words)),
    facts(figures, "vitals"),
    h(
      "div.cells",
      counts("Queues", status.queues, "No job is waiting."),
      counts("Overdue", status.overdue, "Nothing is overdue."),
      status.database !== "off" && counts("History’s backlog", behind, "Nothing is known to be behind."),
    ),
  ];
}

/** @param {AbortSignal} signal */
async function activity(signal) {
  const { items: days } = await api.getActivity({ days: 30 }, { signal });
  /** @type {Record<string, number>} */
  const byVariant = {};
  for (const [variant, games] of days.flatMap((day) => Object.entries(day.games_by_variant))) {
    const { title } = variantOf({ variant });
    byVariant[title] = (byVariant[title] ?? 0) + games;
  }
  /** @type {(value: number | null) => number | null} */
  const rounded = (value) => value && Math.round(value * 10) / 10;
  const chartOf = (/** @type {typeof SERIES[number]} */ [title, name]) =>
    dayChart(
      title,
      days.map((day) => ({ date: day.date, value: rounded(day[name]) })),
    );
  const rows = days.map((day) => [dayName(day.date), ...SERIES.map(([, name]) => rounded(day[name]) ?? "–")]);
  return [
    h("div.cells", SERIES.map(chartOf), counts("Games of each kind", byVariant, "No game has ended.")),
    h(
      "details",
      h("summary", "The figures for each day, in UTC"),
      table(["Day", ...SERIES.map(([title]) => title)], rows.toReversed()),
    ),
  ];
}

/** @type {import("./layout.js").Screen} */
export function todayScreen({ signal }) {
  const now = loaded(signal, health);
  every(REFRESH_MS, signal, () => document.hidden || now.reload());
  return page("Today", box("Health", now), box("The last 30 days", loaded(signal, activity)));
}
