import { Connection } from "./connection.js";
import { homeStore } from "./home.js";
import { Http } from "./http.js";
import { OPERATIONS } from "./operations.js";
import { Table } from "./table.js";
import { tournamentStore } from "./tournament.js";

export { PACES } from "./pace.js";
export { Problem } from "./problem.js";
export { Table };

/**
 * @import { components, operations } from "../api.js"
 * @import { CallOptions, RequestOptions, Settings } from "./http.js"
 * @typedef {components["schemas"]} Schemas
 * @typedef {import("./game_feed.js").View} View
 * @typedef {import("./game_feed.js").GameEvent} GameEvent
 * @typedef {import("./table.js").Move} Move
 * @typedef {import("./table.js").TableOptions} TableOptions
 * @typedef {import("./table.js").TableSnapshot} TableSnapshot
 * @typedef {import("./home.js").HomeSnapshot} HomeSnapshot
 * @typedef {import("./tournament.js").TournamentSnapshot} TournamentSnapshot
 */

/**
 * @template T
 * @typedef {[NonNullable<T>] extends [never] ? {} : NonNullable<T>} Fields
 */
/**
 * A view's `id` is typed as perhaps null, for the frames of some logs, and must still be fit to pass on.
 * @template T
 * @typedef {{ [Name in keyof T]: T[Name] | null }} OrNull
 */
/**
 * @template Body
 * @typedef {Body extends { content: { "application/json": infer Json } } ? Json : string | Blob | BufferSource} Content
 */
/**
 * @template T
 * @typedef {[T] extends [never] ? {} : {} extends T ? { body?: T } : { body: T }} BodyField
 */
/**
 * @template {operations[keyof operations]} O
 * @typedef {OrNull<Fields<O["parameters"]["path"]> & Fields<O["parameters"]["query"]>> &
 *   BodyField<Content<NonNullable<O["requestBody"]>>>} Input
 */
/**
 * @template Answer
 * @typedef {Answer extends { content: { "text/event-stream": unknown } } ? Response
 *   : Answer extends { content: infer Types } ? Types[keyof Types] : undefined} Output
 */
/**
 * @template {operations[keyof operations]} O
 * @typedef {(...given: {} extends Input<O> ? [input?: Input<O>, options?: CallOptions]
 *   : [input: Input<O>, options?: CallOptions]
 * ) => Promise<Output<O["responses"][keyof O["responses"] & (200 | 201 | 202 | 204)]>>} Call
 */
/** @typedef {{ [Name in keyof operations]: Call<operations[Name]> }} Api */

/** @type {Omit<Settings, "WebSocket">} */
const DEFAULTS = {
  token: null,
  renewToken: null,
  attempts: 8,
  retryMs: 400,
  longestRetryAfter: 60,
  timeoutMs: 10_000,
  silenceMs: 40_000,
};

/** @type {(http: Http, name: string, route: string) => (input?: any, options?: CallOptions) => Promise<unknown>} */
const caller =
  (http, name, route) =>
  async ({ body, ...query } = {}, options = {}) => {
    const [method, template] = route.split(" ");
    const path = template.replace(/{(\w+)}/g, (_, field) => {
      const value = query[field];
      if (value == null || value === "") throw new TypeError(`${name} needs ${field}.`);
      delete query[field];
      return encodeURIComponent(value);
    });
    return http.request(method, path, { ...options, query, body });
  };

/** One player's way to one server. */
export class Tricklog {
  #http;
  #connection;
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {Map<string, import("./tournament.js").TournamentStore>} */
  #tournaments = new Map();

  /**
   * @param {string} url
   * @param {Partial<Settings>} [settings]
   */
  constructor(url, settings = {}) {
    // To fetch, "localhost:8000" is a failure like the network's.
    if (!/^https?:\/\/[^/]/i.test(url))
      throw new TypeError(`The URL must begin with http:// or https://: ${url}`);
    if (typeof settings !== "object") throw new TypeError("The settings are an object, such as { token }.");
    const all = { ...DEFAULTS, WebSocket: globalThis.WebSocket ?? null };
    for (const [name, value] of Object.entries(settings)) {
      if (!(name in all))
        throw new TypeError(`${name} is no setting. They are ${Object.keys(all).join(", ")}.`);
      if (value !== undefined) Object.assign(all, { [name]: value });
    }
    const http = (this.#http = new Http(url.replace(/\/+$/, ""), all));
    this.#connection = new Connection(http);
    const calls = Object.entries(OPERATIONS).map(([name, route]) => [name, caller(http, name, route)]);
    /** Every operation of openapi.yaml, by its name. */
    this.api = /** @type {Api} */ (Object.fromEntries(calls));
    /** The player's games, as a store. */
    this.home = homeStore(http, this.#connection);
  }

  /** Setting another empties every store, and connects again as its player. */
  get token() {
    return this.#http.settings.token;
  }

  set token(token) {
    if ((token ?? null) === this.token) return;
    this.#http.settings.token = token ?? null;
    this.#connection.changePlayer();
  }

  /**
   * What `api` does, for a path that you hold.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} [options]
   */
  request(method, path, options) {
    return this.#http.request(method, path, options);
  }

  /**
   * The same table at each call for the same game, so a component may call it as it renders.
   * @param {string | null} gameId
   * @param {TableOptions} [options]
   */
  table(gameId, options = {}) {
    if (typeof gameId !== "string" || !gameId)
      throw new TypeError(`A table needs a game's id, not ${gameId}.`);
    const table = this.#tables.get(gameId) ?? new Table(this.#http, this.#connection, gameId);
    table.configure(options);
    this.#tables.set(gameId, table);
    return table;
  }

  /**
   * The same store at each call for the same tournament.
   * @param {string} id
   */
  tournament(id) {
    if (typeof id !== "string" || !id) throw new TypeError(`A tournament needs its id, not ${id}.`);
    const store = this.#tournaments.get(id) ?? tournamentStore(this.#http, this.#connection, this.home, id);
    this.#tournaments.set(id, store);
    return store;
  }

  /** For the background: nothing more comes, and the player is absent from every table at once. */
  pause() {
    return this.#connection.pause();
  }

  /** Connects afresh and catches up: after `pause()`, when the network is back, or after a store's `error`. */
  resume() {
    this.#connection.resume();
  }

  /** The server's time in milliseconds, to count down to a `deadline` by. */
  now() {
    return this.#http.now();
  }
}
