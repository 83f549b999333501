import { Store } from "./store.js";
import { sleep } from "./waiting.js";

/**
 * @import { components } from "../api.js"
 * @import { Connection, ConnectionState, Feed } from "./connection.js"
 * @import { Http } from "./http.js"
 * @typedef {components["schemas"]["Summary"]} Summary
 *
 * @typedef {object} HomeSnapshot
 * @property {Summary[] | null} games The player's waiting and running games, and those that keep them a seat.
 * @property {ConnectionState} connection
 * @property {Error | null} error Why the list is no longer followed.
 *
 * @typedef {Pick<Store<HomeSnapshot>, "subscribe" | "getSnapshot">} Home
 */

const RUNNING = ["waiting", "playing"];
/** No long poll tells of every change to the list. */
const POLL_MS = 5000;

/** @type {(http: Http, connection: Connection) => Home} */
export function homeStore(http, connection) {
  /** @type {Store<HomeSnapshot>} */
  const store = new Store(
    /** @type {HomeSnapshot} */ ({ games: null, connection: "connecting", error: null }),
    {
      start: () => connection.add(feed),
      stop: () => connection.remove(feed),
    },
  );

  /** @type {(games: Summary[], connection: ConnectionState) => void} */
  function show(games, connection) {
    games.sort((a, b) => Date.parse(b.created_at ?? "") - Date.parse(a.created_at ?? ""));
    const shown = store.getSnapshot().games;
    store.set({ games: JSON.stringify(games) === JSON.stringify(shown) ? shown : games, connection });
  }

  /** @type {Feed} */
  const feed = {
    tell: (connection, error) => store.set({ connection, error: error ?? null }),
    empty: () => store.set({ games: null }),

    follow(socket, signal) {
      /** @type {Map<unknown, Summary>} */
      const games = new Map();
      let isReady = false;
      return socket.follow(
        { type: "follow_home" },
        ({ message: { type, game, game_id } = {} }) => {
          if (game && RUNNING.includes(game.status)) games.set(game.id, game);
          else if (game || type === "gone") games.delete(game?.id ?? game_id);
          if ((isReady ||= type === "ready")) show([...games.values()], "socket");
        },
        signal,
      );
    },

    async poll(mayWait, signal) {
      while (!signal.aborted) {
        const games = [];
        let cursor;
        do {
          const page = await http.once("GET", "/v1/games", {
            query: { status: RUNNING, limit: 200, cursor },
            signal,
          });
          games.push(...page.items);
          cursor = page.next;
        } while (cursor);
        if (signal.aborted) return;
        show(games, "polling");
        mayWait();
        await sleep(POLL_MS, signal);
      }
    },
  };
  return { subscribe: store.subscribe, getSnapshot: store.getSnapshot };
}
