import { arranged, drawFace } from "../cards/face.js";
import { h, reconcile } from "../ui/dom.js";
import { laysDown } from "./mover.js";

const MOST_IN_A_NARROW_ROW = 7;

export const handElement = () => h("div.hand", { role: "group", "aria-label": "Your hand", tabindex: -1 });

/** `legal` is null unless a card may be chosen now. `raised` are those picked to lay down, or on their way. */
export function drawHand(hand, view, { legal, raised, onPick }) {
  // Before a blind choice, the seat holds cards that its player has not been shown.
  const unseen = view.hand.length ? 0 : (view.seats[view.you]?.cards_left ?? 0);
  const count = view.hand.length || unseen || 1;
  const choosing = Boolean(legal?.cards.length);
  const received = view.taken_by === view.you ? [...view.received, view.turned] : view.received;
  const justReceived = view.seats.every(({ tricks }) => !tricks) ? received : [];
  hand.style.setProperty("--count", count);
  hand.style.setProperty("--narrow-count", count > MOST_IN_A_NARROW_ROW ? Math.ceil(count / 2) : count);
  hand.classList.toggle("choosing", choosing);
  hand.classList.toggle("out", Boolean(view.seats[view.you]?.sitting_out));

  const make = (card, index) =>
    h("button", { type: "button", "--index": index, onclick: () => onPick(card) });
  if (unseen) return reconcile(hand, [...Array(unseen).keys()].map(String), () => h("i.back"));
  const cards = arranged(view.hand, view);
  const buttons = reconcile(hand, cards, make);
  const stop = cards.find((card) => !choosing || legal.cards.includes(card));
  cards.forEach((card, index) => {
    const button = buttons[index];
    drawFace(button, card, view);
    const allowed = choosing && legal.cards.includes(card);
    button.classList.toggle("legal", allowed);
    button.classList.toggle("raised", raised.includes(card));
    button.classList.toggle("received", justReceived.includes(card));
    // Not `disabled`: a press on such a card still asks the server, which says why it may not be played.
    button.ariaDisabled = String(!allowed);
    button.ariaPressed = laysDown(legal) ? String(raised.includes(card)) : null;
    button.tabIndex = card === stop ? 0 : -1;
  });
}
