// What the player is told and asked: the line above the hand, and the panel for a bid or a call.

import { SUITS, cardSign, suitSign } from "../cards/names.js";
import { humans, isPaused } from "../table/company.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bidName, capital, counted, listed, who } from "../words/names.js";
import { inTableWords } from "../words/refusals.js";

function awayLine(view) {
  const away = view.status === "playing" && view.seats[view.you]?.away;
  if (away === "removed") return "You were removed from this game";
  if (isPaused(view))
    return humans(view).length > 1 || !away
      ? "Everyone is away, so the game is paused"
      : "You are away, so the game is paused";
  const why = { left: "You left", kicked: "You kept the table waiting" }[away] ?? "You are away";
  return away && `${why}, so a bot plays for you`;
}

/** By `Mover.progress`. */
export const PROGRESS_LINES = {
  sent: "",
  waiting: "Your move is waiting for the connection…",
  accepted: "Your move was made. Waiting for the table…",
};

/** `here` lists the seats whose players are present, if that is known. */
export function statusLine(view, here) {
  const { legal } = view;
  if (awayLine(view)) return awayLine(view);
  if (legal?.type === "pass") return `Choose ${counted(legal.count, "card")} for ${who(view, view.pass_to)}`;
  if (legal?.type === "discard") return `Choose ${counted(legal.count, "card")} to discard`;
  if (legal?.type === "play") return view.trick.length ? "Your turn" : "Your lead";
  if (legal?.type === "call") return view.dealer === view.you ? "Your call, as dealer" : "Your call";
  if (legal) return "Your bid";
  if (view.phase && view.seats[view.you]?.sitting_out) return "You sit out this deal";
  if (view.status !== "playing" || !view.to_move.length) return "";
  if (view.to_move.includes(view.you)) return "Your turn";
  if (view.to_move.length > 2) return "Waiting for the others";
  const names = listed(view.to_move.map((seat) => who(view, seat)));
  const absent = (seat) =>
    here && view.seats[seat].kind === "human" && !view.seats[seat].away && !here.includes(seat);
  if (!view.to_move.every(absent)) return `Waiting for ${names}`;
  return `Waiting for ${names}, who ${view.to_move.length > 1 ? "are" : "is"} not here`;
}

export function layDownButton(mover) {
  const [{ type, count }, cards] = [mover.legal, mover.raised];
  const confirm = button(capital(type), () => mover.send({ type, cards }), `primary.${type}`);
  confirm.disabled = cards.length !== count;
  return confirm;
}

/** Whether the move is chosen from a panel, and not from the hand. */
export const hasPanel = (legal) => ["bid", "blind", "call"].includes(legal?.type);

const choices = (label, ...content) =>
  h("div.panel.choices", { role: "group", "aria-label": label, tabindex: -1 }, h("h2", label), content);

/** For a move that is chosen from the hand. The middle of the table is empty meanwhile. */
export const notePanel = (view, { note }) =>
  note ? h("p.panel.note", { role: "note" }, inTableWords(note, view)) : null;

/** The panel is not drawn anew for a hint, so that it keeps the keyboard and does not fade in again. */
export function markHinted(panel, move) {
  for (const one of panel.querySelectorAll("[data-choice]"))
    one.classList.toggle("hinted", one.dataset.choice === String(move?.[move.type]));
}

export function choicePanel(view, mover) {
  const { type, bids, calls } = mover.legal;
  const notes = [
    inTableWords(mover.legal.note ?? "", view),
    // The panel may lie over them.
    view.discarded.length && `You discarded ${listed(view.discarded.map(cardSign))}.`,
  ].filter(Boolean);
  const note = notes.length > 0 && h("small.narrowing", notes.join(" "));
  const choice = (label, move) => {
    const one = button(label, () => mover.send({ type, ...move }));
    one.dataset.choice = move[type];
    return one;
  };
  if (type === "call") {
    const buttons = calls.map(({ call, title }) => {
      const one = choice(title, { call });
      const suit = Object.keys(SUITS).find((suit) => call.split("_").includes(SUITS[suit]));
      if (suit) Object.assign(one.dataset, { suit, sign: suitSign(suit) });
      return one;
    });
    return choices("What do you call?", note, h("div.calls", buttons));
  }
  if (type === "blind") {
    const buttons = [choice("Look at my hand", { blind: false }), choice("Bid blind nil", { blind: true })];
    return choices("Bid nil without looking?", h("div.actions", buttons));
  }
  return choices(
    "How many tricks will you take?",
    h(
      "div.bids",
      bids.map((bid) => choice(capital(bidName(view, bid)), { bid })),
    ),
    note,
  );
}
