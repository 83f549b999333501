// @ts-check
// One figure as a bar for each day.

import { h, svg } from "../ui/dom.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [320, 104, 18, 86];

/** @param {string} date */
export const dayName = (date) =>
  new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/**
 * @param {string} title
 * @param {{ date: string, value: number | null }[]} days Oldest first, and today last.
 */
export function dayChart(title, days) {
  const most = Math.max(...days.map(({ value }) => value ?? 0));
  const today = days[days.length - 1].value ?? "none";
  const step = WIDTH / days.length;
  const bars = days.map(({ date, value }, index) => {
    const height = value ? Math.max((value / most) * (BOTTOM - TOP), 1) : 0;
    const shape = { x: index * step + 1, y: BOTTOM - height, width: step - 2, height };
    return svg("rect", shape, svg("title", `${dayName(date)}: ${value}`));
  });
  const label = `${title} by day: ${today} today, and ${most} at most`;
  return h(
    "div",
    h("h3", title, " ", h("small", `${today} today`)),
    svg(
      "svg.day-chart",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      svg("path", { d: `M0 ${TOP}H${WIDTH}M0 ${BOTTOM}H${WIDTH}` }),
      most > 0 && svg("text", { y: TOP - 4 }, most),
      svg("text", { y: HEIGHT - 4 }, dayName(days[0].date)),
      svg("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, "Today"),
      bars,
    ),
  );
}
