// The plate in front of a seat: who sits there, and how their deal is going.

import { SUITS } from "../cards/names.js";
import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { botTitle, counted, isNil, nameOf } from "../words/names.js";
import { clock } from "./clock.js";
import { portrait } from "./portraits.js";

const AWAY = { left: "Left", removed: "Removed" };
const DOING = { bidding: "Bidding", calling: "Calling", passing: "Choosing", discarding: "Discarding" };
const DONE = { passing: "Passed", discarding: "Discarded" };

function tally(view, seat, present) {
  if (view.status === "waiting" && seat.reserved_for && seat.kind === "open") return "Seat kept";
  if (view.status === "waiting" && present === false) return "Not here";
  if (!view.phase) return seat.level ? botTitle(seat.level) : null;
  if (seat.sitting_out) return "Sits out";
  const toMove = view.to_move.includes(seat.seat);
  const nil = isNil(view, seat.bid) && (seat.blind ? "Blind nil" : "Nil");
  const bid = seat.bid !== null && (nil || `Bid ${seat.bid}`);
  const doing = toMove && DOING[view.phase];
  if (doing) return bid ? `${bid}, ${doing.toLowerCase()}` : doing;
  if (nil) return nil + (seat.tricks ? `, won ${seat.tricks}` : "");
  if (view.phase === "playing") {
    const won = `Won ${seat.tricks}${seat.bid === null ? "" : ` of ${seat.bid}`}`;
    if (seat.penalty === null) return won;
    return (seat.bid === null ? "" : `${won}, `) + counted(seat.penalty, "point");
  }
  if (bid) return bid;
  if (view.phase === "bidding") return "Yet to bid";
  return seat.cards_left < view.hand_size ? DONE[view.phase] : null;
}

const callsOf = (view, { seat }) => view.calls.filter((one) => one.seat === seat).map(({ title }) => title);

/** What still matters of a seat's calls: the maker's, less its suit, or everyone's where there is no maker. */
function role(view, seat) {
  const last = callsOf(view, seat).at(-1) ?? "";
  if (view.maker === null) return view.phase !== "calling" && last;
  const rest = last.replace(new RegExp(`^${SUITS[view.trump]}\\b\\W*`, "i"), "");
  return seat.seat === view.maker && (rest ? `Maker: ${rest}` : "Maker");
}

/** All that a plate shows, so that it is drawn again only when that changes. `here` lists the seats present. */
export function plateFacts(view, seat, here) {
  const present = here && seat.kind === "human" && seat.seat !== view.you ? here.includes(seat.seat) : null;
  const toMove = view.to_move.includes(seat.seat);
  return {
    name: nameOf(seat),
    initial: seat.kind === "open" ? "" : [...(seat.name ?? "?")][0].toUpperCase(),
    bot: seat.bot && botTitle(seat.level || "a"),
    bird: seat.kind === "bot" ? seat.seat : null,
    you: seat.seat === view.you,
    away: seat.away && (AWAY[seat.away] ?? "Away"),
    present,
    dealer: Boolean(view.phase) && seat.seat === view.dealer,
    role: view.phase && role(view, seat),
    tally: tally(view, seat, present),
    said: view.phase === "calling" && callsOf(view, seat).join(", "),
    toMove,
    deadline: toMove && seat.kind === "human" && !seat.away ? view.deadline : null,
  };
}

export function plate(facts) {
  const { name, initial, bot, bird, you, away, present, dealer, role, tally, said, toMove, deadline } = facts;
  const badge = (look, label, content) =>
    h(look, { role: "img", "aria-label": label, title: label }, content);
  return [
    bird !== null
      ? badge("span.avatar.portrait", bot, portrait(bird))
      : bot
        ? badge("span.avatar", bot, icon("bot"))
        : h("span.avatar", { "aria-hidden": "true" }, initial),
    h("strong.name", { title: name }, name),
    you && h("span.unseen", "(you)"),
    said ? h("span.said", said) : null,
    tally && h("span.tally", tally),
    role ? h("span.role", { title: role }, role) : null,
    away && h("span.away", away),
    present !== null && (present ? badge("span.presence.here", "Here") : badge("span.presence", "Not here")),
    dealer && badge("span.dealer", "Dealer", "D"),
    toMove && h("span.unseen", "To move"),
    deadline && clock(deadline),
  ];
}
