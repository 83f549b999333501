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
 * @property {ConnectionState} connection
 * @property {Error | null} error Why the tournament is no longer followed.
 *
 * @typedef {Pick<Store<TournamentSnapshot>, "subscribe" | "getSnapshot">} TournamentStore
 */

const POLL_MS = 3000;
/** A large field asks less often, so that all of it together polls about 50 times a second. */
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
      connection: "connecting",
      error: null,
    }),
    { start: () => connection.add(feed), stop: () => connection.remove(feed) },
  );

  /** @param {HomeSnapshot} snapshot */
  const tableIn = ({ games }) => games?.find((game) => game.tournament_id === id)?.id;

  /** @type {Feed} */
  const feed = {
    tell: (connection, error) => store.set({ connection, error: error ?? null }),
    empty: () => store.set({ tournament: null, standings: null }),

    async poll(mayWait, signal) {
      let nap = new AbortController();
      let read = { stage: "", at: 0, standings: null };
      let leaveHome;
      const wake = () => nap.abort();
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
            connection: "polling",
            error: null,
          });
          if (!in_play && ["finished", "abandoned"].includes(status)) return;
          mayWait();
          // A player's clock runs from the deal, and their home screen is the first to hear of it.
          if (entry)
            leaveHome ??= home.subscribe((now, before) => tableIn(now) === tableIn(before) || wake());
          await sleep(Math.max(POLL_MS, players * POLL_MS_A_PLAYER), nap.signal);
        }
      } finally {
        signal.removeEventListener("abort", wake);
        leaveHome?.();
      }
    },
  };
  return { subscribe: store.subscribe, getSnapshot: store.getSnapshot };
}
