// The player's move, from the first card picked until the table shows it.

import { noted } from "../api/client.js";
import { complain, tell } from "../ui/notice.js";
import { inTableWords, rewordFor } from "../words/refusals.js";

const SLOW_MS = 1000;
const LAID_DOWN = { pass: "passed", discard: "discarded" };

/** Whether the move is to pick some cards, and then confirm them. */
export const laysDown = (legal) => legal?.type in LAID_DOWN;

export class Mover {
  #picked = [];
  #view = null;
  #hint = null;
  #legal = null;
  #waiting = null;
  /** The move that has been waiting long enough to say so. */
  #slow = null;

  constructor(table, { signal, onChange }) {
    Object.assign(this, { table, signal, onChange });
  }

  /** What the table says may be chosen, and which move is on its way. */
  follow({ legal, waiting }) {
    if (waiting && !this.#waiting) {
      setTimeout(() => {
        this.#slow = waiting.move;
        if (this.#waiting && !this.signal.aborted) this.onChange();
      }, SLOW_MS);
    }
    [this.#legal, this.#waiting] = [legal, waiting];
  }

  see(view) {
    if (view.legal?.type !== this.#view?.legal?.type || view.deal !== this.#view?.deal) this.#picked = [];
    this.#view = view;
    if (!this.#applies(this.#hint)) this.#hint = null;
  }

  /** The others' passes and discards move the version on, and leave the decision as it was. */
  #applies(hint) {
    const { legal, version } = this.#view;
    return Boolean(hint) && hint.move.type === legal?.type && (hint.version === version || laysDown(legal));
  }

  /** The hint for this turn. */
  get hint() {
    return this.legal && this.#hint;
  }

  /** The cards to lay down are picked. Nothing is sent: the player may still choose otherwise. */
  suggest(hint) {
    if (!this.#applies(hint) || hint.move.type !== this.legal?.type) return;
    this.#hint = hint;
    this.#picked = hint.move.cards ?? [];
    this.onChange();
  }

  /** What may be chosen now: nothing while a move is on its way. */
  get legal() {
    return this.#legal;
  }

  /** Null with no move on its way. Then `sent`; and if that takes long, `waiting` until it is `accepted`. */
  get progress() {
    if (!this.#waiting) return null;
    if (this.#waiting.move !== this.#slow) return "sent";
    return this.#waiting.accepted ? "accepted" : "waiting";
  }

  get raised() {
    const card = this.#waiting?.move.card ?? this.hint?.move.card;
    return card ? [card] : this.#picked;
  }

  pick(card) {
    const { legal } = this;
    if (legal?.type === "play") return this.send({ type: "play", card });
    if (!laysDown(legal)) return;
    if (!legal.cards.includes(card)) {
      const why = inTableWords(legal.note ?? "", this.#view);
      return tell(`That card may not be ${LAID_DOWN[legal.type]}. ${why}`.trim());
    }
    const others = this.#picked.filter((picked) => picked !== card);
    this.#picked = others.length < this.#picked.length ? others : [...others, card].slice(-legal.count);
    this.onChange();
  }

  async send(move) {
    if (!this.legal) return;
    tell(null);
    await this.table
      .move(move, this.#view)
      .catch(rewordFor(this.#view, move.card))
      .catch((error) => this.signal.aborted || complain(noted(error)));
  }
}
