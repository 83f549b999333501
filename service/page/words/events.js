// Events and moves as sentences.

import { SUITS, cardName } from "../cards/names.js";
import { isPaused } from "../table/company.js";
import { bidName, capital, isThrownIn, keptFor, listed, outcome, who } from "./names.js";

function awayWords(name, reason) {
  const words = {
    left: `${name} left`,
    timeout: `${name} ran out of time twice`,
    kicked: `${name} kept the table waiting`,
    removed: `The operator removed ${name === "You" ? "you" : name}`,
  };
  return words[reason] ?? `${name} went away`;
}

function chosenWords({ seat, trump, taken_by: taker, sitting_out: out }, view, spell) {
  const suit = SUITS[trump];
  const plain = suit ? `${capital(suit)} are trumps.` : "There are no trumps.";
  const sit = out.length > 1 || out[0] === view.you ? "sit" : "sits";
  return [
    seat == null ? plain : `${who(view, seat)} ${suit ? `made ${suit}` : "chose no"} trumps.`,
    taker != null && view.turned && `${who(view, taker)} took up ${spell(view.turned)}.`,
    out.length && `${listed(out.map((one) => who(view, one)))} ${sit} out.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * `view` is the table just after the event, and `before` is needed to name someone who is no longer at it.
 * An event of an unknown type has no sentence.
 */
export function sentence(event, view, spell = cardName, before = null) {
  const name = event.seat == null ? null : who(view, event.seat);
  const former = () => (before ? who(before, event.seat) : "A player");
  const late = event.by === "clock" ? ", out of time" : "";
  const cards = () => listed(event.cards.map(spell));
  const turning = () => ` and turned ${spell(event.turned)}${event.trump ? " for trumps" : ""}`;
  const sentences = {
    game_created: () => "The table is set.",
    game_started: () => "The game begins.",
    seat_taken: () => `${name} sat down.`,
    seat_left: () => `${former()} ${event.reason === "removed" ? "was removed from the table" : "got up"}.`,
    seat_kept: () => `A seat is kept for ${keptFor(view.seats[event.seat])}.`,
    seat_declined: () => `${former()} will not take the seat.`,
    seat_away: () =>
      `${awayWords(name, event.reason)}, and ${isPaused(view) ? "the game is paused" : "a bot took over"}.`,
    seat_returned: () => `${name} came back.`,
    deal_started: () =>
      `Deal ${event.deal}. ${who(view, event.dealer)} dealt${event.turned ? turning() : ""}.`,
    hand_seen: () => `${name} looked at the hand.`,
    bid_made: () => `${name} bid ${bidName(view, event.bid, event.blind)}${late}.`,
    call_made: () => `${name} said “${event.title}”${late}.`,
    trump_chosen: () => chosenWords(event, view, spell),
    cards_discarded: () => `${name} discarded${event.cards ? ` ${cards()}` : ""}${late}.`,
    cards_passed: () => `${name} passed ${event.cards ? cards() : "cards"}${late}.`,
    passes_exchanged: () => (event.cards?.length ? `You received ${cards()}.` : "The passed cards arrive."),
    card_played: () => `${name} played ${spell(event.card)}${late}.`,
    trick_won: () => `${name} took trick ${event.trick}.`,
    deal_scored: () => `Deal ${event.deal} is ${isThrownIn(event) ? "thrown in" : "scored"}.`,
    game_finished: () => `${outcome(view)}.`,
    game_abandoned: () => `${outcome(view)}.`,
  };
  return sentences[event.type]?.() ?? "";
}

/** What a mistake cost. In a game of few points, a tenth is too coarse. */
export const lossWords = (loss) => loss.toFixed(loss < 0.1 ? 2 : 1);

/** "bid 4", "pass Q♠ and A♥": fit to follow "chose to". */
export function moveWords(move, spell, view) {
  if (move.type === "play") return `play ${spell(move.card)}`;
  if (move.cards) return `${move.type} ${listed(move.cards.map(spell))}`;
  if (move.type === "call") {
    const known = [...(view.legal?.calls ?? []), ...view.calls].find(({ call }) => call === move.call);
    return `say “${known?.title ?? capital(move.call)}”`;
  }
  if (move.type === "bid") return `bid ${bidName(view, move.bid)}`;
  return move.blind ? "bid blind nil" : "look at the cards";
}
