// The server's refusals name cards and seats as programs do. These are the same things in a player's words.

import { Problem } from "../api/client.js";
import { cardSign } from "../cards/names.js";
import { nameOf, seatsOf } from "./names.js";

const CARD_SEAT_OR_SIDE = /\b(?:([2-9TJQKA][CDHS]|[BL]J)|[Ss]eat (\d)|side (\d))\b/g;

const MOVED_ON = "The table moved on before your move arrived, so it was not made.";
const WORDS = {
  stale_move: MOVED_ON,
  not_your_turn: MOVED_ON,
  seat_unavailable: "That seat is no longer free.",
};

/** Suit signs for cards' codes, and names for the numbers of seats and sides. */
export const inTableWords = (text, view) =>
  text.replace(CARD_SEAT_OR_SIDE, (whole, card, seat, side) => {
    if (card) return cardSign(card);
    const seats = side ? seatsOf(view, Number(side)) : view.seats.slice(seat, Number(seat) + 1);
    return seats.map(nameOf).join(" & ") || whole;
  });

/** A player's sentence for a refusal whose `detail` is for whoever runs the server, or else nothing. */
export const operatorsMatter = ({ code, detail }) =>
  ({
    no_database: "This server keeps no history, so it has no ratings, challenges or tournaments.",
    too_many_games: detail.replace(/^Player \w+ is/, "You are"),
    unavailable:
      /\b(store|cluster|replica)/.test(detail) && "The server cannot do that just now. Try again soon.",
  })[code];

/** For the `catch` of a request about this table, or a play of `card`: throws the refusal again, reworded. */
export const rewordFor = (view, card) => (error) => {
  if (!(error instanceof Problem)) throw error;
  const said = error.errors?.[0]?.detail ?? error.detail;
  const detail = WORDS[error.code] ?? inTableWords(said, view);
  const misleads = (trump) => trump === card || said.includes(trump);
  const trumps = error.rule === "must_follow_suit" ? view.top_trumps.filter(misleads) : [];
  const notes = trumps.map((trump) => ` The ${cardSign(trump)} is a trump.`);
  throw new Problem({ ...error, errors: null, detail: detail + notes.join("") });
};

/** For a form, in which what was typed is still in sight. */
export const asRequest = (detail) => detail.replace(/^Expected (.+?), not .*$/s, "Please enter $1.");
