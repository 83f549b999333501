import { Problem, hasCode, mayPass } from "./problem.js";
import { Socket } from "./socket.js";
import { backOffMs, sleep } from "./waiting.js";

/**
 * @import { Http } from "./http.js"
 * @typedef {"connecting" | "socket" | "polling" | "offline" | "paused" | "closed"} ConnectionState
 *
 * @typedef {object} Feed A table, a tournament or the home screen, as the connection sees it.
 * @property {string} [gameId]
 * @property {(socket: Socket, signal: AbortSignal) => Promise<void>} [follow] If a socket can carry it.
 * @property {(mayWait: () => boolean, signal: AbortSignal) => Promise<void>} poll Either resolves if there will be no more.
 * @property {(connection: ConnectionState, error?: Error) => void} tell
 * @property {(problem: unknown) => void} [forget] The server's history has changed.
 * @property {() => void} empty Another player may be looking, so nothing that has come may stay.
 * @property {() => Promise<void>} [leave] Ends the presence that long polls have left behind.
 */

/** How long a socket may take to open before long polls stand in for it. */
const GRACE_MS = 2000;
/** A socket that lasts less than this counts as a failure, so that one which keeps breaking starves no table. */
const STEADY_MS = 10_000;
const SOCKET_DOUBLINGS = 7;
/** A browser has six connections to a host, and moves need some. */
const LONG_POLLS = 4;

/** Keeps every feed supplied: by one socket when it can, and by long polls meanwhile. */
export class Connection {
  #http;
  /** @type {Map<Feed, AbortController | null>} With null for one that has ended or failed. */
  #feeds = new Map();
  /** @type {AbortController | null} */
  #running = null;
  /** Aborted to try for a socket again at once. */
  #nap = new AbortController();
  #isPolling = false;
  #isPaused = false;
  /** @type {Socket | null} */
  socket = null;

  /** @param {Http} http */
  constructor(http) {
    this.#http = http;
    http.onRenewed = () => this.#nap.abort();
  }

  /**
   * Starts to supply it, or starts again.
   * @param {Feed} feed
   */
  add(feed) {
    this.#feeds.get(feed)?.abort();
    const supply = new AbortController();
    this.#feeds.set(feed, supply);
    if (this.#isPaused) feed.tell("paused");
    else if (!this.#running) this.#run();
    else if (this.socket || this.#isPolling) this.#supply(feed, supply.signal);
  }

  /** @param {Feed} feed */
  remove(feed) {
    this.#end(feed);
    this.#feeds.delete(feed);
    if (feed.follow) this.socket?.unfollow(feed.gameId);
    feed.leave?.();
  }

  async pause() {
    this.#isPaused = true;
    this.#stop();
    this.#addAgain();
    await Promise.all([...this.#feeds.keys()].map((feed) => feed.leave?.()));
  }

  resume() {
    this.#isPaused = false;
    this.#restart();
  }

  changePlayer() {
    for (const feed of this.#feeds.keys()) feed.empty();
    this.#restart();
  }

  /** Drops the connection and makes another, also for the feeds that have failed. */
  #restart() {
    this.#stop();
    for (const feed of [...this.#feeds.keys()]) {
      if (!this.#isPaused) feed.tell("connecting");
      this.add(feed);
    }
  }

  #live() {
    return [...this.#feeds.keys()].filter((feed) => this.#feeds.get(feed));
  }

  #addAgain() {
    for (const feed of this.#live()) this.add(feed);
  }

  /** @param {Feed} feed */
  #end(feed) {
    this.#feeds.get(feed)?.abort();
    this.#feeds.set(feed, null);
    if (!this.#live().length) this.#stop();
  }

  #stop() {
    this.#running?.abort();
    this.#nap.abort();
    for (const supply of this.#feeds.values()) supply?.abort();
    this.#running = this.socket = null;
    this.#isPolling = false;
  }

  /** @type {(socket: Socket | null, isPolling: boolean) => void} */
  #use = (socket, isPolling) => {
    if (socket === this.socket && isPolling === this.#isPolling) return;
    this.socket = socket;
    this.#isPolling = isPolling;
    this.#addAgain();
  };

  async #run() {
    const { signal } = (this.#running = new AbortController());
    const { WebSocket, retryMs } = this.#http.settings;
    const poll = () => signal.aborted || this.socket || this.#use(null, true);
    if (!WebSocket) return poll();
    sleep(GRACE_MS, signal).then(poll);
    for (let failures = 0; !signal.aborted; failures++) {
      const began = Date.now();
      const problem = await this.#connect(WebSocket, signal);
      if (signal.aborted) return;
      if (this.socket && !problem && Date.now() - began > STEADY_MS) {
        failures = 0;
        this.#use(null, false);
        for (const feed of this.#live()) feed.tell("connecting");
        sleep(GRACE_MS, signal).then(poll);
      } else this.#use(null, true);
      if (signal.aborted) return;
      const nap = (this.#nap = new AbortController());
      if (problem?.retryAfter) await sleep(problem.retryAfter * 1000, signal);
      await sleep(backOffMs(retryMs, failures, SOCKET_DOUBLINGS), nap.signal);
    }
  }

  /**
   * One socket's life.
   * @param {typeof WebSocket} Class
   * @param {AbortSignal} signal
   */
  async #connect(Class, signal) {
    /** @type {Socket} */
    let socket;
    try {
      socket = new Socket(Class, this.#http, () => this.#use(socket, false));
    } catch (error) {
      // Some browsers refuse at once what a page's policy forbids.
      if (/** @type {Error} */ (error).name === "SecurityError") return undefined;
      throw error;
    }
    const close = () => socket.close();
    signal.addEventListener("abort", close);
    return socket.closed.finally(() => signal.removeEventListener("abort", close));
  }

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  async #supply(feed, signal) {
    const { socket } = this;
    let failures = 0;
    // It is asked after each answer, so the network is back, and a socket is worth another try.
    const mayWait = () => {
      if (failures) this.#nap.abort();
      failures = 0;
      return (
        this.#live()
          .filter(({ gameId }) => gameId)
          .indexOf(feed) < LONG_POLLS
      );
    };
    /** @type {Error | undefined} */
    let cause;
    while (!signal.aborted) {
      try {
        await (socket && feed.follow ? feed.follow(socket, signal) : feed.poll(mayWait, signal));
        break;
      } catch (error) {
        if (signal.aborted) return;
        const { failedRenewal, settings } = this.#http;
        // The app's own sign-in may be out of reach for a moment. It may also have a fault, so not for ever.
        const mayRenew =
          error === failedRenewal && !(error instanceof Problem) && failures + 1 < settings.attempts;
        if (hasCode(error, "history_changed")) feed.forget?.(error);
        else if (mayPass(error) || mayRenew) {
          if (failures) feed.tell("offline");
          const askedMs = mayPass(error) ? error.retryAfter * 1000 : 0;
          await sleep(askedMs + backOffMs(settings.retryMs, failures++), signal);
        } else {
          cause = /** @type {Error} */ (error);
          break;
        }
      }
    }
    if (signal.aborted) return;
    this.#end(feed);
    feed.tell("closed", cause);
  }
}
