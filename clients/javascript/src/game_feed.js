import { Problem } from "./problem.js";
import { sleep, throwIfAborted } from "./waiting.js";

/**
 * @import { components } from "../api.js"
 * @import { ConnectionState } from "./connection.js"
 * @import { Http } from "./http.js"
 * @import { Socket, SocketMessage } from "./socket.js"
 * @typedef {components["schemas"]["View"]} View
 * @typedef {Omit<components["schemas"]["Event"], "view">} GameEvent
 * @typedef {components["schemas"]["Notice"]} Notice
 * @typedef {{ view: View, event: GameEvent | null }} Step A view, and the event that led to it if one did.
 *
 * @typedef {object} Reader
 * @property {() => string | null | undefined} invite
 * @property {(steps: Step[]) => void} add
 * @property {(notice: Notice) => void} notice
 * @property {(connection: ConnectionState, error?: Error) => void} tell
 * @property {(problem: unknown) => void} forget
 * @property {() => void} empty
 */

const LONG_POLL_SECONDS = 25;
/** Any wait at all counts for presence. */
const SHORT_POLL_SECONDS = 0.1;
const BETWEEN_SHORT_POLLS_MS = 1500;

/** One game's events, each once and in order with its view, by whichever way the connection has. */
export class GameFeed {
  #http;
  #reader;
  #path;
  /** @type {string | undefined} */
  #eventId;
  #hasPolled = false;

  /**
   * @param {Http} http
   * @param {string} gameId
   * @param {View | null} view The view to go on from.
   * @param {Reader} reader
   */
  constructor(http, gameId, view, reader) {
    this.#http = http;
    this.#reader = reader;
    this.#path = `/v1/games/${encodeURIComponent(gameId)}`;
    this.gameId = gameId;
    /** The newest that has come. */
    this.view = view;
    this.tell = reader.tell;
  }

  /** @param {unknown} problem */
  forget(problem) {
    this.view = null;
    this.#eventId = undefined;
    this.#reader.forget(problem);
  }

  empty() {
    this.view = null;
    this.#eventId = undefined;
    this.#reader.empty();
  }

  /**
   * @param {Socket} socket
   * @param {AbortSignal} signal
   */
  async follow(socket, signal) {
    if (this.view && !this.#eventId) await this.#findPlace(this.view, signal);
    const invite = this.#reader.invite() ?? undefined;
    const request = { type: "follow", game_id: this.gameId, invite, last_event_id: this.#eventId };
    return socket.follow(request, (message) => this.#take(message), signal);
  }

  /**
   * @param {() => boolean} mayWait
   * @param {AbortSignal} signal
   */
  async poll(mayWait, signal) {
    const isResumed = Boolean(this.#eventId);
    if (!isResumed) await this.#findPlace(this.view ?? (await this.#get("", {}, signal)), signal);
    for (let wait = 0; ;) {
      /** @type {components["schemas"]["EventPage"]} */
      const page = await this.#get(
        "/events",
        { each_view: true, last_event_id: this.#eventId, wait },
        signal,
      );
      this.#add(
        page.items.map(({ view, ...event }) => ({ view: /** @type {View} */ (view), event })),
        page.event_id,
      );
      if (!page.items.length && (wait ? this.view?.status === "waiting" : isResumed)) {
        // A deadline may have moved during the break. A name or `bots_at` changes with no event.
        const view = await this.#get("", {}, signal);
        if (view.version === this.view?.version) this.#add([{ view, event: null }]);
      }
      if (["finished", "abandoned"].includes(this.view?.status ?? "")) return;
      this.tell("polling");
      if (wait === SHORT_POLL_SECONDS && !page.items.length) await sleep(BETWEEN_SHORT_POLLS_MS, signal);
      wait = mayWait() ? LONG_POLL_SECONDS : SHORT_POLL_SECONDS;
      this.#hasPolled = true;
    }
  }

  async leave() {
    if (!this.#hasPolled || this.view?.you == null) return;
    this.#hasPolled = false;
    // Only once, since a late one could follow the player's return. Failing that, presence lapses by itself.
    await this.#http.once("DELETE", `${this.#path}/presence`, {}).catch(() => {});
  }

  /** @param {SocketMessage} message */
  #take({ type, view, event, event_id: eventId, changes, notice }) {
    if (view) {
      this.#add([{ view, event: null }], eventId);
      this.tell("socket");
    } else if (notice) this.#reader.notice(notice);
    else if (this.view && (type === "event" || type === "view"))
      this.#add([{ view: { ...this.view, ...changes }, event: event ?? null }], eventId);
  }

  /**
   * @param {Step[]} steps
   * @param {string} [eventId]
   */
  #add(steps, eventId = this.#eventId) {
    this.#eventId = eventId;
    if (!steps.length) return;
    this.view = steps[steps.length - 1].view;
    this.#reader.add(steps);
  }

  /**
   * A view does not have its event's id, which is what resumes and shows a change of history.
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #findPlace({ version }, signal) {
    const page = await this.#get("/events", { each_view: true, after: version - 1, limit: 1 }, signal);
    if (page.items.length) return this.#add([{ view: page.items[0].view, event: null }], page.event_id);
    throw new Problem({ code: "history_changed", detail: "This game's log does not hold that view." });
  }

  /**
   * @param {string} part
   * @param {Record<string, unknown>} query
   * @param {AbortSignal} signal
   */
  async #get(part, query, signal) {
    const invite = this.#reader.invite();
    const answer = await this.#http.once("GET", this.#path + part, { query: { ...query, invite }, signal });
    throwIfAborted(signal);
    return answer;
  }
}
