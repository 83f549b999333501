// Each side's score after each deal.

import { h, svg } from "../ui/dom.js";
import { number, sideName } from "../words/names.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 160, 50, 308, 10, 136];
// So that the lines can be told apart without their colours.
const DASHES = ["none", "7 4", "1 5", "12 4 1 4", "3 4", "16 5"];

function roundStep(span, most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(span / most, 1)));
  return [1, 2, 5, 10].map((times) => times * unit).find((step) => span / step <= most);
}

function ticks(low, high, step) {
  return Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, index) => low + index * step);
}

/** `start` is the scores before the first deal; `deals` the `deal_scored` events. */
export function scoreChart(view, start, deals, onSeek) {
  if (!deals.length) return h("p.quiet", "No deal was played to its end.");
  const rows = [start, ...deals.map(({ scores }) => scores)];
  const [least, most] = [Math.min(0, ...rows.flat()), Math.max(1, ...rows.flat())];
  const step = roundStep(most - least, 4);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const gap = (RIGHT - LEFT) / deals.length;
  const x = (deal) => LEFT + deal * gap;
  const y = (score) => BOTTOM - ((score - low) / (high - low)) * (BOTTOM - TOP);
  const line = (side, points) =>
    svg("polyline.series", { points, "data-side": side, "stroke-dasharray": DASHES[side] });
  const totals = rows.at(-1).map((score, side) => `${sideName(view, side)} ${number(score)}`);

  const chart = svg(
    "svg.chart",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Scores by deal, ending ${totals.join(", ")}`,
    },
    deals.map(({ seq, deal }, index) =>
      svg("rect", {
        x: x(index),
        y: TOP,
        width: gap,
        height: BOTTOM - TOP,
        "data-deal": deal,
        onclick: () => onSeek(seq),
      }),
    ),
    ticks(low, high, step).map((score) => [
      svg("path.grid", { d: `M${LEFT} ${y(score)}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, number(score)),
    ]),
    ticks(0, deals.length, roundStep(deals.length, 8)).map((deal) =>
      svg("text", { x: x(deal), y: HEIGHT - 6, "text-anchor": "middle" }, deal || "Deal"),
    ),
    start.map((_, side) => line(side, rows.map((scores, deal) => `${x(deal)},${y(scores[side])}`).join(" "))),
  );
  const key = (side) =>
    h(
      "li",
      svg("svg", { viewBox: "0 0 30 6", "aria-hidden": "true" }, line(side, "1,3 29,3")),
      h("span.name", sideName(view, side)),
    );
  return [
    chart,
    h(
      "ul.legend",
      start.map((_, side) => key(side)),
    ),
  ];
}

export function markDeal(container, deal) {
  for (const band of container.querySelectorAll("[data-deal]"))
    band.classList.toggle("now", band.dataset.deal === String(deal));
}
