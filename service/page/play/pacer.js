// Bots answer in milliseconds. This holds their events back, and shows them at a speed the eye can follow.

import { secondsUntil, sleep } from "../time.js";
import { paceFactor } from "./pace.js";

/** The least time between the last thing shown and an event of each type. */
const LEAD_IN_MS = {
  card_played: 650,
  bid_made: 800,
  cards_passed: 300,
  passes_exchanged: 500,
  trick_won: 450,
};
const WINNER_MS = 850;
const SWEEP_MS = 380;
const ADMIRE_PASS_MS = 900;
const WATCHED_SUMMARY_MS = 7000;
const SECONDS_TO_MOVE = 30;
const CLOCK_CHECK_MS = 200;
const BEHIND = 16;
const FAR_BEHIND = 60;

/** The table once a card is down. That takes no rules; for any other event the server is asked. */
function withCard(view, { seq, seat, card }, next) {
  return {
    ...view,
    version: seq,
    legal: null,
    deadline: null,
    kickable_at: null,
    to_move: next?.type === "card_played" ? [next.seat] : [],
    hand: view.hand.filter((held) => held !== card),
    trick: [...view.trick, { seat, card }],
    seats: view.seats.map((one) => (one.seat === seat ? { ...one, cards_left: one.cards_left - 1 } : one)),
  };
}

export class Pacer {
  #queue = [];
  #running = false;
  /** Set from the moment that the player comes back until the table shows the present. */
  #catchingUp = false;
  #endPause = () => {};
  #shownAt = performance.now();

  /** `stage` has `draw(view, event)`, `markWinner(seat)`, `sweepTo(seat)`, `summarise(event)`, `warn(deadline)` and `resume()`. */
  constructor(view, { stage, viewAt, signal }) {
    Object.assign(this, { view, latest: view, stage, viewAt, signal });
  }

  async add(events) {
    this.#queue.push(...events);
    this.latest = events.findLast(({ view }) => view)?.view ?? this.latest;
    if (events.some(({ type, seat }) => type === "seat_returned" && seat === this.view.you)) {
      this.#catchingUp = true;
      this.#endPause();
    }
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#queue.length && !this.signal.aborted) await this.#show(this.#next());
    } finally {
      this.#running = false;
    }
  }

  #next() {
    if (this.#catchingUp || document.hidden || this.#queue.length > FAR_BEHIND) {
      const last = this.#queue.findLastIndex(({ view }) => view);
      this.#queue.splice(0, last);
    }
    // When seats are drawn or changed, nobody is shown standing in between.
    const reseats = (event) => ["seat_left", "seat_taken"].includes(event?.type);
    while (!this.#queue[0].view && this.#queue.slice(0, 2).every(reseats) && this.#queue[0].at === this.#queue[1]?.at)
      this.#queue.shift();
    return this.#queue.shift();
  }

  /** Pauses shrink when they would use up the player's clock, or when the table has run ahead. */
  #pause(ms, spent = 0) {
    const { legal, deadline } = this.latest;
    const hurry = (legal && deadline && secondsUntil(deadline) < 15) || this.#queue.length > BEHIND;
    return this.#waitFor(sleep(document.hidden ? 0 : ms * paceFactor() * (hurry ? 0.25 : 1) - spent));
  }

  /** Until the first of these, or until the player comes back. */
  #waitFor(...ends) {
    if (this.#catchingUp) return null;
    return Promise.race([...ends, new Promise((resolve) => (this.#endPause = resolve))]);
  }

  async #show(event) {
    const { stage } = this;
    // Asked for before the pause, which hides the wait.
    const coming = this.#viewAfter(event);
    const own = event.seat === this.view.you && event.by === "player";
    await this.#pause(own ? 0 : (LEAD_IN_MS[event.type] ?? 0), performance.now() - this.#shownAt);
    if (event.type === "trick_won") {
      stage.markWinner(event.seat);
      await this.#pause(WINNER_MS);
      stage.sweepTo(event.seat);
      await this.#pause(SWEEP_MS);
    }
    const view = await coming;
    if (this.signal.aborted || !view) return;
    this.view = view;
    if (view === this.latest) this.#catchingUp = false;
    stage.draw(view, event);
    if (event.type === "passes_exchanged" && !view.legal) await this.#pause(ADMIRE_PASS_MS);
    if (event.type === "deal_scored") await this.#summarise(event);
    this.#shownAt = performance.now();
  }

  /** Null if it cannot be had. The stream's latest event always brings one, so the table catches up then. */
  async #viewAfter(event) {
    if (event.view) return event.view;
    if (event.type === "card_played" && event.seq === this.view.version + 1) {
      return withCard(this.view, event, this.#queue[0]);
    }
    return this.viewAt(event.seq).catch(() => null);
  }

  /** A player reads the scores for as long as they like, unless their own clock is running out meanwhile. */
  async #summarise(event) {
    const { you, seats } = this.view;
    const read = this.stage.summarise(event);
    let timer;
    const due = new Promise((resolve) => {
      if (you === null || seats[you].away) timer = setInterval(resolve, WATCHED_SUMMARY_MS);
      else timer = setInterval(() => this.#mustMove() && resolve(), CLOCK_CHECK_MS);
    });
    await this.#waitFor(read, due);
    clearInterval(timer);
    this.stage.resume();
  }

  /** Whether the player is down to half of their time, or to half a minute. The stage is shown their clock. */
  #mustMove() {
    const { legal, deadline, turn_seconds: seconds } = this.latest;
    const running = legal && seconds ? deadline : null;
    this.stage.warn(running);
    return running && secondsUntil(running) <= Math.min(seconds / 2, SECONDS_TO_MOVE);
  }
}
