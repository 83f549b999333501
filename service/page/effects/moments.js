// @ts-check
// A made nil, a moon and a win: a banner for a few seconds, and a shower of suits.

import { SUIT_SHAPES } from "../cards/art.js";
import { shooter } from "../table/sheet.js";
import { h, svg } from "../ui/dom.js";
import { styleSheet } from "../ui/style_sheet.js";
import { listed, who } from "../words/names.js";

/**
 * @import { Schemas, View } from "../tricklog/index.js"
 * @typedef {{ name: keyof typeof EMBLEMS, words: string, isOurs: boolean }} Moment
 */

await styleSheet("/page/style/moments.css");

const SHOWN_MS = 3200;
const FLAKES = 36;

/** A ring, a crescent and a crown, each 100 across like a suit sign. */
const EMBLEMS = {
  nil: "M0-46a34 46 0 1 0 .1 0zM0-30a17 30 0 1 1-.1 0z",
  moon: "M8-46A46 46 0 1 0 44 16A38 38 0 0 1 8-46z",
  win: "M-40 22L-48-30L-22-6L0-42L22-6L48-30L40 22zM-40 30H40V42H-40z",
};

/**
 * @param {Schemas["Event"]} event
 * @param {View} view
 * @returns {Moment | null}
 */
export function momentOf(event, view) {
  const ourSide = view.you === null ? null : view.seats[view.you].side;
  // A board is scored against the other entrants, so beating its bots is no win.
  if (ourSide !== null && event.winners?.includes(ourSide) && !view.challenge_id)
    return { name: "win", words: event.winners.length > 1 ? "You share the win!" : "You win!", isOurs: true };
  if (!event.lines) return null;
  const shot = view.seats[shooter(view, event)];
  if (shot)
    return { name: "moon", words: `${who(view, shot.seat)} shot the moon!`, isOurs: shot.side === ourSide };
  const nils = event.lines.filter(({ reason }) => reason === "nil_made");
  if (!nils.length) return null;
  const words = `${listed(nils.map(({ seat }) => who(view, seat)))} made nil!`;
  return { name: "nil", words, isOurs: nils.some(({ side }) => side === ourSide) };
}

/** @type {(d: string, fields?: object) => SVGElement} */
const shape = (d, fields) => svg("svg", { viewBox: "-50 -50 100 100", ...fields }, svg("path", { d }));

/** @type {(_: unknown, index: number) => SVGElement} */
const flake = (_, index) =>
  shape(Object.values(SUIT_SHAPES)[index % 4], {
    "data-side": index % 5,
    "--across": (index + 0.5) / FLAKES,
    "--late": Math.random(),
    "--spin": Math.random() * 2 - 1,
  });

/**
 * It is hidden from screen readers, since the panel beneath says the same.
 * @param {HTMLElement} screen
 * @param {Moment} moment
 */
export function showMoment(screen, { name, words, isOurs }) {
  const moment = h(
    "div.moment",
    { "aria-hidden": "true", "data-moment": name, "--shown": `${SHOWN_MS}ms` },
    isOurs && Array.from({ length: FLAKES }, flake),
    h("p", shape(EMBLEMS[name]), h("span", words)),
  );
  screen.querySelector(".moment")?.remove();
  screen.append(moment);
  setTimeout(() => moment.remove(), SHOWN_MS);
}
