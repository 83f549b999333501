import { GameFeed } from "./game_feed.js";
import { newKey } from "./http.js";
import { calmMs, factorOf, isOwnMove } from "./pace.js";
import { mayPass } from "./problem.js";
import { Store } from "./store.js";
import { retrying, sleep } from "./waiting.js";

/**
 * @import { components } from "../api.js"
 * @import { Connection, ConnectionState } from "./connection.js"
 * @import { GameEvent, Notice, Step, View } from "./game_feed.js"
 * @import { Http } from "./http.js"
 * @import { Pace } from "./pace.js"
 * @typedef {Omit<components["schemas"]["Move"], "seen_version">} Move
 *
 * @typedef {object} TableOptions
 * @property {Pace} [pace]
 * @property {string | null} [invite]
 * @property {boolean} [holdSummaries] With false, a deal's summary does not wait for `goOn()`.
 * @property {View} [view] A view that you hold. It is shown at once, and every event after it follows.
 *
 * @typedef {object} TableSnapshot
 * @property {View | null} view The table to draw. Null until it has loaded.
 * @property {GameEvent | null} event The last event shown.
 * @property {View["legal"]} legal What the player may choose now.
 * @property {{ move: Move, accepted: boolean } | null} waiting The player's move, until `view` shows it.
 * @property {GameEvent | null} summary The `deal_scored` at which the table stands until `goOn()`.
 * @property {{ event: GameEvent, ms: number } | null} next The event that this pause leads up to, and its length.
 * @property {View | null} latest The newest view that has come, which the pace may be holding back.
 * @property {number[] | null} present The seats whose players are here, while that is known.
 * @property {Notice | null} notice The last emote or offer of a rematch.
 * @property {number} resets How often the server's history has changed, so that the table was loaded anew.
 * @property {ConnectionState} connection
 * @property {Error | null} error Why the game is no longer followed.
 *
 * @typedef {object} MoveOptions
 * @property {string} [key] The idempotency key. A fresh one unless set.
 * @property {boolean} [keepWaiting] With true, no outage is long enough to give the move up.
 *
 * @typedef {object} Sent A move on its way.
 * @property {Move} move
 * @property {number} version The game's version after it, once that is known.
 * @property {AbortController} sending
 * @property {unknown} [cause] Why the sending was stopped.
 */

/** @type {TableSnapshot} */
const IDLE = {
  ...{ view: null, event: null, legal: null, waiting: null, summary: null, next: null, latest: null },
  ...{ present: null, notice: null, resets: 0, connection: "connecting", error: null },
};
const OPTIONS = ["pace", "invite", "holdSummaries", "view"];
const MOVE_ATTEMPTS = 12;
const ECHO_MS = 3000;
const BEHIND = 16;
const FAR_BEHIND = 60;
const SHORT_OF_TIME_MS = 15_000;
const HURRY = 0.25;

/**
 * A 500 is no outage: the server may fail on this move for ever, and take another.
 * @param {(attempts: number) => Promise<number>} send
 * @param {AbortSignal} signal
 */
async function throughOutage(send, signal) {
  for (;;) {
    try {
      return await send(MOVE_ATTEMPTS);
    } catch (error) {
      if (!mayPass(error) || error.status === 500) throw error;
      await sleep(error.retryAfter * 1000, signal);
    }
  }
}

/** One game as a store. It follows the game while anyone is subscribed. */
export class Table {
  #http;
  #connection;
  #store = new Store(IDLE, { start: () => this.#start(), stop: () => this.#stop() });
  /** @type {TableOptions} */
  #options = {};
  /** @type {GameFeed | null} */
  #feed = null;
  /** @type {Step[]} What has come and is not yet shown. */
  #queue = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  #shownAt = 0;
  /** Events up to this version are shown with no pause. */
  #rushTo = 0;
  /** Summaries up to this version are not held. */
  #skipTo = 0;
  /** @type {Sent | null} */
  #sent = null;

  /** Calls the listener with each new snapshot and the one before it. Gives the function that unsubscribes. */
  subscribe = this.#store.subscribe;
  /** The same object until something changes. */
  getSnapshot = this.#store.getSnapshot;

  /**
   * @param {Http} http
   * @param {Connection} connection
   * @param {string} gameId
   */
  constructor(http, connection, gameId) {
    this.#http = http;
    this.#connection = connection;
    this.gameId = gameId;
  }

  /**
   * Changes the options that are given. A new pace holds from the next pause.
   * @param {TableOptions} options
   */
  configure(options) {
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown) throw new TypeError(`${unknown} is no option. They are ${OPTIONS.join(", ")}.`);
    if (options.pace !== undefined) factorOf(options.pace);
    if (options.view && options.view.id !== this.gameId) throw new TypeError("That view is of another game.");
    Object.assign(this.#options, options);
  }

  /**
   * Sends a move until it is answered. Gives true once it is made, and false if there is nothing to choose now,
   * as at a second tap. Throws the server's refusal, or `unreachable` if it gives up.
   * @param {Move} move
   * @param {View | null} [seen] The view that the player chose from. The move is made on that turn or not at all.
   * @param {MoveOptions} [options]
   */
  move = async (move, seen = this.#store.told.view, { key = newKey(), keepWaiting = false } = {}) => {
    if (typeof move?.type !== "string")
      throw new TypeError('A move is an object such as { type: "bid", bid: 3 }.');
    if (seen != null && typeof seen.version !== "number")
      throw new TypeError("What follows the move is the view that the player chose from.");
    if (!seen || !this.getSnapshot().legal) return false;
    /** @type {Sent} */
    const sent = (this.#sent = { move, version: Infinity, sending: new AbortController() });
    const send = this.#sender({ ...move, seen_version: seen.version }, key, sent.sending.signal);
    this.#set({ waiting: { move, accepted: false } });
    try {
      sent.version = await (keepWaiting ? throughOutage(send, sent.sending.signal) : send(MOVE_ATTEMPTS));
    } catch (error) {
      this.#release(sent);
      throw sent.cause ?? error;
    }
    if ((this.getSnapshot().view?.version ?? 0) >= sent.version) this.#release(sent);
    if (sent === this.#sent) {
      this.#set({ waiting: { move, accepted: true } });
      this.#awaitEcho(sent, send).catch(() => this.#release(sent));
    }
    return true;
  };

  /** @type {(card: string, seen?: View | null) => Promise<boolean>} */
  play = (card, seen) => this.move({ type: "play", card }, seen);

  /** @type {(call: string, seen?: View | null) => Promise<boolean>} */
  call = (call, seen) => this.move({ type: "call", call }, seen);

  /** @type {(cards: string[], seen?: View | null) => Promise<boolean>} */
  discard = (cards, seen) => this.move({ type: "discard", cards }, seen);

  /** Lets go of a deal's summary. */
  goOn = () => {
    if (!this.getSnapshot().summary) return;
    this.#shownAt = Date.now();
    this.#set({ summary: null });
    this.#advance();
  };

  /** Shows all that has come, with no pause and past any summary. */
  skip = () => {
    this.#rushTo = this.#skipTo = this.#feed?.view?.version ?? 0;
    this.#endPause();
    this.#set({ summary: null, next: null });
    this.#advance();
  };

  #start() {
    const { view = null } = this.#options;
    this.#feed = new GameFeed(this.#http, this.gameId, view, {
      invite: () => this.#options.invite,
      add: (steps) => this.#add(steps),
      notice: (notice) => this.#set(notice.type === "presence" ? { present: notice.seats } : { notice }),
      tell: (connection, error) => this.#set({ connection, error: error ?? null, present: null }),
      forget: (problem) => {
        this.#clear(problem);
        this.#set({ latest: null, waiting: null, summary: null, next: null });
      },
      empty: () => {
        this.#clear(new Error("The token was changed, so the move is no longer sent."));
        this.#set({ ...IDLE, resets: this.getSnapshot().resets });
      },
    });
    this.#set({ view, latest: view });
    this.#connection.add(this.#feed);
  }

  /** A move that is on its way goes on, since the player has made it. */
  #stop() {
    if (this.#feed) this.#connection.remove(this.#feed);
    if (this.#sent?.version === Infinity) this.#sent = null;
    this.#clear();
    this.#feed = null;
    delete this.#options.view;
  }

  /** @param {unknown} [cause] */
  #clear(cause) {
    if (this.#sent) Object.assign(this.#sent, { cause }).sending.abort();
    this.#endPause();
    this.#sent = null;
    this.#queue = [];
    this.#rushTo = this.#skipTo = 0;
  }

  /** @param {Partial<TableSnapshot>} changes */
  #set(changes) {
    const { view, latest, waiting, summary, error } = { ...this.getSnapshot(), ...changes };
    // A turn that the clock or another device has taken is shown, but not offered.
    const isOpen = latest && !waiting && !summary && !error && this.#queue.every((step) => step.view.legal);
    this.#store.set({ ...changes, legal: (isOpen && view?.legal) || null });
  }

  /** @param {Step[]} steps */
  #add(steps) {
    const { view, latest, resets } = this.getSnapshot();
    const [first] = steps;
    if (!first.event) {
      if (JSON.stringify(first.view) === JSON.stringify(latest)) return;
      if (latest?.you !== first.view.you) {
        // It is the first view, or the first of another history or another player.
        this.#clear();
        const fresh = {
          view: first.view,
          latest: first.view,
          event: null,
          waiting: null,
          summary: null,
          next: null,
        };
        return this.#set({ ...fresh, resets: view && !latest ? resets + 1 : resets });
      }
      if (!this.#queue.length) return this.#set({ view: first.view, latest: first.view });
    }
    const newest = steps[steps.length - 1].view;
    this.#queue.push(...steps);
    this.#set({ latest: newest });
    if (this.#queue.length > FAR_BEHIND) this.#rushTo = newest.version;
    const isBack = steps.some(
      ({ event, view }) => event?.type === "seat_returned" && event.seat === view.you,
    );
    if (isBack) this.skip();
    else this.#advance();
  }

  #endPause() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
  }

  /** Shows what is due, and waits for what is not. */
  #advance() {
    while (this.#queue.length && this.#pause === undefined && !this.getSnapshot().summary) {
      const { event } = this.#queue[0];
      const ms = event ? this.#msUntil(event) : 0;
      if (event && ms > 0) {
        this.#pause = setTimeout(() => (this.#endPause(), this.#showNext(), this.#advance()), ms);
        this.#set({ next: { event, ms } });
      } else this.#showNext();
    }
  }

  /**
   * Pauses shrink when they would use up the player's clock, or when the game has run ahead.
   * @param {GameEvent} event
   */
  #msUntil(event) {
    const { event: last, latest } = this.getSnapshot();
    if (!latest || event.seq <= this.#rushTo) return 0;
    const isShort = latest.legal && Date.parse(latest.deadline ?? "") - this.#http.now() < SHORT_OF_TIME_MS;
    const factor =
      factorOf(this.#options.pace ?? "calm") * (isShort || this.#queue.length > BEHIND ? HURRY : 1);
    return calmMs(event, last, latest.you) * factor - Math.max(Date.now() - this.#shownAt, 0);
  }

  #showNext() {
    const { view, event } = /** @type {Step} */ (this.#queue.shift());
    if (!event) return this.#set({ view });
    this.#shownAt = Date.now();
    const sent = this.#sent;
    if (sent && (isOwnMove(event, view.you) || view.version >= sent.version)) this.#forgetMove(sent);
    const waiting = this.#sent && this.getSnapshot().waiting;
    this.#set({ view, event, waiting, next: null, summary: this.#holds(event, view) ? event : null });
  }

  /**
   * Of the summaries in a long backlog, only the last is held, and those of deals that the player sat out.
   * @param {GameEvent} event
   * @param {View} view
   */
  #holds({ type, seq }, { seats, you }) {
    if (type !== "deal_scored" || this.#options.holdSummaries === false || seq <= this.#skipTo) return false;
    if (you !== null && seats[you].sitting_out) return true;
    return !this.#queue.some(({ event }) => event?.type === type && event.seq <= this.#rushTo);
  }

  /**
   * Every call sends the same key, by the socket if there is one, so the move is made once.
   * @param {components["schemas"]["Move"]} move
   * @param {string} key
   * @param {AbortSignal} signal
   * @returns {(attempts: number) => Promise<number>}
   */
  #sender(move, key, signal) {
    const { settings, once } = this.#http;
    // A move is answered at once, so a shorter silence already means a dead connection.
    const timeoutMs = settings.timeoutMs / 2;
    const path = `/v1/games/${encodeURIComponent(this.gameId)}/moves`;
    const attempt = () =>
      this.#connection.socket?.ask({ type: "move", game_id: this.gameId, key, move }, { timeoutMs }) ??
      once("POST", path, { body: move, key, signal, timeoutMs });
    return async (attempts) => (await retrying(attempt, { ...settings, attempts, signal })).version;
  }

  /**
   * If a move's event does not follow its answer, the feed has stalled or a failover has undone the move.
   * @param {Sent} sent
   * @param {(attempts: number) => Promise<number>} send
   */
  async #awaitEcho(sent, send) {
    for (let ms = ECHO_MS; ; ms = Math.min(2 * ms, 10 * ECHO_MS)) {
      await sleep(ms, sent.sending.signal);
      const { latest, connection } = this.getSnapshot();
      if (sent !== this.#sent || !this.#feed || !latest || latest.version >= sent.version) return;
      if (connection === "closed") return this.#release(sent);
      // Only a table that is in step knows that the history is still the one that the player saw.
      if (connection !== "socket" && connection !== "polling") continue;
      sent.version = await send(Infinity);
      if (sent === this.#sent) this.#connection.add(this.#feed);
    }
  }

  /** @param {Sent} sent */
  #forgetMove(sent) {
    this.#sent = null;
    // One that has no answer yet is still sent, to learn whether it or another device's was made.
    if (sent.version !== Infinity) sent.sending.abort();
  }

  /** @param {Sent} sent */
  #release(sent) {
    if (sent !== this.#sent) return;
    this.#forgetMove(sent);
    this.#set({ waiting: null });
  }
}
