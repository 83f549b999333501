import { Store } from "./store.js";
import { sleep } from "./waiting.js";

/**
 * @import { components } from "../api.js"
 * @import { Connection, ConnectionState, Feed } from "./connection.js"
 * @import { Home, HomeSnapshot } from "./home.js"
 * @import { Http } from "./http.js"
 *
 * @typedef {object} TournamentSnapshot
 * @property {components["schemas"]["Tournament"] | null} tournament Its `game_id` is the player's present table.
 * @property {components["schemas"]["TournamentStandingPage"] | null} standings The first page, with `you`.
 * @property {number | null} readAt When the server last answered, by the device's clock.
 * @property {ConnectionState} connection
 * @property {Error | null} error Why the tournament is no longer followed.
 *
 * @typedef {Pick<Store<TournamentSnapshot>, "subscribe" | "getSnapshot"> & { refresh(): void }} TournamentStore
 */

const POLL_MS = 3000;
/** A large field's entrants ask less often, so that together they poll about 50 times a second. */
const POLL_MS_A_PLAYER = 20;
/** A void or a new name changes the standings, and nothing in the tournament. */
const STANDINGS_MS = 30_000;

/** @type {<T>(fresh: T, shown: T) => T} */
const ifChanged = (fresh, shown) => (JSON.stringify(fresh) === JSON.stringify(shown) ? shown : fresh);

/** @type {(http: Http, connection: Connection, home: Home, id: string) => TournamentStore} */
export function tournamentStore(http, connection, home, id) {
  const path = `/v1/tournaments/${encodeURIComponent(id)}`;
  /** @type {Store<TournamentSnapshot>} */
  const store = new Store(
    /** @type {TournamentSnapshot} */ ({
      tournament: null,
      standings: null,
      readAt: null,
      connection: "connecting",
      error: null,
    }),
    { start: () => connection.add(feed), stop: () => connection.remove(feed) },
  );

  /** @param {HomeSnapshot} snapshot */
  const tableIn = ({ games }) => games?.find((game) => game.tournament_id === id)?.id;

  let nap = new AbortController();
  const wake = () => nap.abort();

  /** @type {Feed} */
  const feed = {
    tell: (connection, error) => store.set({ connection, error: error ?? null }),
    empty: () => store.set({ tournament: null, standings: null, readAt: null }),

    async poll(mayWait, signal) {
      let read = { stage: "", at: 0, standings: null };
      let leaveHome;
      signal.addEventListener("abort", wake);
      try {
        while (!signal.aborted) {
          nap = new AbortController();
          const tournament = await http.once("GET", path, { signal });
          const { status, players, rounds_scored, entry, in_play } = tournament;
          const stage = String([status, players, rounds_scored, entry?.status]);
          if (stage !== read.stage || Date.now() - read.at > STANDINGS_MS) {
            const standings = await http.once("GET", `${path}/standings`, { signal });
            read = { stage, at: Date.now(), standings };
          }
          if (signal.aborted) return;
          const shown = store.getSnapshot();
          store.set({
            tournament: ifChanged(tournament, shown.tournament),
            standings: ifChanged(read.standings, shown.standings),
            readAt: Date.now(),
            connection: "polling",
            error: null,
          });
          if (!in_play && ["finished", "abandoned"].includes(status)) return;
          mayWait();
          // A player's clock runs from the deal, and their home screen is the first to hear of it.
          if (entry)
            leaveHome ??= home.subscribe((now, before) => tableIn(now) === tableIn(before) || wake());
          await sleep(Math.max(POLL_MS, entry ? players * POLL_MS_A_PLAYER : 0), nap.signal);
        }
      } finally {
        signal.removeEventListener("abort", wake);
        leaveHome?.();
      }
    },
  };
  return { subscribe: store.subscribe, getSnapshot: store.getSnapshot, refresh: wake };
}
