// What is trumps, and what became of the turned card.

import { face } from "../cards/face.js";
import { SUITS, cardSign, suitSign } from "../cards/names.js";
import { h, redraw } from "../ui/dom.js";
import { capital } from "../words/names.js";

/** Another suit was chosen, or everyone has had the same thing to say of it. */
function isTurnedDown({ calls, seats, trump, turned }, isSettled) {
  if (isSettled) return calls.length > 0 && trump !== turned[1];
  return seats.every(({ seat }) => calls[seat] && calls[seat].call === calls[0].call);
}

function facts(view) {
  const { phase, trump, turned, seats } = view;
  if (!phase) return null;
  // A deal that is thrown in passes through the play, with nobody to move.
  const goesOn = view.to_move.length + view.trick.length > 0;
  const isPast = phase === "playing" || (phase !== "calling" && view.calls.length > 0);
  const isSettled =
    Boolean(trump) || view.maker !== null || (isPast && goesOn) || seats.some(({ tricks }) => tricks);
  const down = turned && isTurnedDown(view, isSettled) ? "turned down" : null;
  // A bid or a discard depends on trumps, but the view does not say whether calls are still to come.
  const noneYet = ["bidding", "discarding"].includes(phase);
  return { trump, turned, isSettled, noneYet, fate: view.taken_by === null ? down : "taken up" };
}

function parts({ trump, turned, isSettled, noneYet, fate }) {
  const card = turned && [h("span.unseen", "Turned:"), face(turned)];
  if (!isSettled && !turned) return noneYet && h("p", h("b", "No trumps"), " ", h("small", "so far"));
  if (!isSettled)
    return [card, h(fate ? "p.down" : "p", h("b", "Turned"), " ", h("small", fate ? "down" : "up"))];
  const showsCard = turned && (!trump || turned[1] === trump);
  return [
    showsCard ? card : trump && h("span.suit", { "aria-hidden": "true" }, suitSign(trump)),
    h(
      "p",
      trump ? [h("b", capital(SUITS[trump])), " ", h("small", "are trumps")] : h("b", "No trumps"),
      turned && (fate || !showsCard) && [" ", h("small", `${cardSign(turned)} ${fate ?? "was turned"}`)],
    ),
  ];
}

export function drawTrumps(element, view) {
  const shown = facts(view);
  redraw(element, shown, () => shown && parts(shown));
}
