// What seats, sides and amounts are called.

import { variantOf } from "../api/variants.js";

const BOT_NAMES = ["Robin", "Wren", "Finch", "Lark", "Heron", "Swift"];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;

const UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
];

export const BUILT_IN_LEVELS = ["random", "easy", "normal", "strong"];

export const botTitle = (level) => `${capital(level).replace(/ bot$/, "")} bot`;

export const botChoices = (levels) => levels.map((level) => [level, botTitle(level)]);

/** A name written from right to left must not reorder the sentence around it. */
export const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** Whom an open seat is kept for. */
export const keptFor = (seat) => isolated(seat.reserved_name ?? "a player");

export const hostName = (view) => isolated(view.creator_name ?? "The host");

export function nameOf(seat) {
  if (seat.name) return isolated(seat.name);
  if (seat.kind === "bot") return BOT_NAMES[seat.seat] ?? "Bot";
  if (seat.kind === "open")
    return seat.reserved_for ? isolated(seat.reserved_name ?? "Kept seat") : "Open seat";
  return seat.away === "deleted" ? "Former player" : `Player ${seat.seat + 1}`;
}

/** The name, or "You". */
export const who = (view, seat) => (seat === view.you ? "You" : nameOf(view.seats[seat]));

/** The viewer's own comes first. */
export const seatsOf = (view, side) =>
  view.seats
    .filter((seat) => seat.side === side)
    .sort((a, b) => (b.seat === view.you) - (a.seat === view.you));

export const sideName = (view, side) =>
  seatsOf(view, side)
    .map(({ seat }) => who(view, seat))
    .join(" & ");

/** A bid of 0 is nil only in a game that scores it so. */
export const isNil = (view, bid) =>
  bid === 0 && variantOf(view).reasons.some(({ reason }) => reason === "nil_made");

export const bidName = (view, bid, blind) => (blind ? "blind nil" : isNil(view, bid) ? "nil" : String(bid));

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const counted = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value > 0 ? `+${value}` : number(value));
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
export const optionValue = (value) =>
  ({ boolean: value ? "Yes" : "No", number: number(value) })[typeof value] ?? capital(value);
export function duration(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds % size === 0);
  return counted(seconds / size, unit);
}
export const isThrownIn = (scored) => !scored.tricks.some(Boolean);
export const hasEnded = (view) => ["finished", "abandoned"].includes(view.status);

/** False if the number of deals is only the usual backstop of a game played to a score. */
const countsDeals = ({ options, all_deals: allDeals }, variant) =>
  allDeals ||
  !options.target ||
  options.deals !== variant.options.find(({ name }) => name === "deals")?.default;

export const dealName = (view, variant) =>
  `Deal ${view.deal}${countsDeals(view, variant) ? ` of ${view.deals}` : ""}`;

/** Whether a house rule ends a game at some score, and so means nothing where all the deals are played. */
export const endsEarly = ({ name }) => ["target", "floor"].includes(name);

/** When this table's game ends, and who wins it. */
export function goal(view, variant) {
  const { target, floor } = view.all_deals ? {} : view.options;
  const ends = [
    target && `when a score reaches ${target}`,
    floor && `when a score falls to ${number(floor)}`,
    countsDeals(view, variant) &&
      `after ${counted(view.deals, "deal")}${view.all_deals ? ", whatever the score" : " at the latest"}`,
  ];
  return `This game ends ${ends.filter(Boolean).join(", or ")}. The ${view.lowest_wins ? "lowest" : "highest"} score wins.`;
}

function abandonment(view) {
  const byYou = view.creator_id !== null && view.seats[view.you]?.player_id === view.creator_id;
  const people = view.seats.filter(({ kind }) => kind === "human");
  const youAloneLeft = people.length === 1 && view.seats[view.you]?.away === "left";
  const words = {
    called_off: `${byYou ? "You" : hostName(view)} called the game off`,
    everyone_left: `${youAloneLeft ? "You" : "Everyone"} left, so the game ended`,
    idle: "The game ended because nobody moved for too long",
    operator: view.tournament_id ? "The game was stopped" : "The game was ended by the operator",
    taken_back: "A move was taken back, so play went on in a new game",
  };
  return words[view.reason] ?? "The game was abandoned";
}

export function outcome(view) {
  if (view.voided) return "This game was voided, so it does not count";
  if (view.status === "abandoned") return abandonment(view);
  const mine = view.seats[view.you]?.side;
  const names = view.winners
    .toSorted((a, b) => (b === mine) - (a === mine))
    .map((side) => sideName(view, side));
  const decided = view.tournament_id ? ", as play was stopped early" : " by the operator’s decision";
  const how = view.reason === "decision" ? decided : "";
  if (names.length > 1) return `${listed(names)} share the win${how}`;
  const [first, second] = seatsOf(view, view.winners[0]);
  return `${names[0]} ${second || first.seat === view.you ? "win" : "wins"}${how}`;
}
