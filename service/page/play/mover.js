// The player's move, from the first card picked until the table shows it.

import { noted } from "../api/client.js";
import { me } from "../api/player.js";
import { complain, tell } from "../ui/notice.js";
import { inTableWords, rewordFor } from "../words/refusals.js";
import { forgetMove, keepMove } from "./waiting_move.js";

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
  isHeld = false;
  /** Resolves once no move lacks its answer: with false if the one that did was not made. */
  sending = Promise.resolve(true);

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
  suggest(hint, { unasked = false } = {}) {
    if (!this.#applies(hint) || hint.move.type !== this.legal?.type) return;
    this.#hint = hint;
    if (!unasked || !this.#picked.length) this.#picked = hint.move.cards ?? [];
    this.onChange();
  }

  dropHint() {
    this.#hint = null;
    this.onChange();
  }

  /** Nothing may be chosen from now on, unless `leaving` fails. */
  async holdDuring(leaving) {
    this.isHeld = true;
    this.onChange();
    await leaving.catch((error) => {
      this.isHeld = false;
      if (!this.signal.aborted) this.onChange();
      throw error;
    });
  }

  /** What may be chosen now: nothing while a move is on its way. */
  get legal() {
    return this.isHeld ? null : this.#legal;
  }

  /** Null with no move on its way. Then `sent`; and if that takes long, `waiting` until it is `accepted`. */
  get progress() {
    if (this.isHeld) return "sent";
    if (!this.#waiting) return null;
    if (this.#waiting.move !== this.#slow) return "sent";
    return this.#waiting.accepted ? "accepted" : "waiting";
  }

  get raised() {
    const card = this.#waiting?.move.card ?? this.hint?.move.card;
    return card ? [card] : (this.#waiting?.move.cards ?? this.#picked);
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

  /** `key` is given for a move that was waiting when the table was last closed. */
  async send(move, key) {
    if (!this.legal || this.table.getSnapshot().waiting) return;
    if (!key) tell(null);
    this.sending = this.#deliver(move, key);
    await this.sending;
    this.sending = Promise.resolve(true);
  }

  async #deliver(move, key = crypto.getRandomValues(new Uint32Array(3)).join("-")) {
    const [view, token] = [this.#view, me()?.token];
    keepMove(view, { move, version: view.version, key });
    try {
      await this.table.move(move, view, { key, keepWaiting: true }).catch(rewordFor(view, move.card));
    } catch (error) {
      // A sign-in has stopped it, and it is kept for its own player's return.
      if (token !== me()?.token) return false;
      forgetMove(view, key);
      if (error.code === "game_over") tell("The game ended before your move arrived, so it was not made.");
      else complain(noted(error));
      return false;
    }
    forgetMove(view, key);
    return true;
  }
}
