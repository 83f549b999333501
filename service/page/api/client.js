// The page's one client of the library, which acts as whoever is signed in to this browser.

import { keep, recall } from "../storage.js";
import { Tricklog } from "../tricklog/index.js";
import { complain, waitingFor } from "../ui/notice.js";

export { PACES, Problem } from "../tricklog/index.js";

const LONGEST_PAGE = 200;

const library = new Tricklog(location.origin, { attempts: 5, timeoutMs: 15_000, longestRetryAfter: 10 });
for (const name of ["online", "offline"]) addEventListener(name, () => library.resume());

export function client() {
  // Another tab may have signed in or out.
  library.token = recall("player")?.token;
  return library;
}

export const serverNow = () => library.now();

/** A token that the server refuses is forgotten, but a banned player's is kept. Gives the error back. */
export function noted(error, token = library.token) {
  const isMine = token === recall("player")?.token;
  if (error.code === "banned" && isMine) dispatchEvent(new CustomEvent("banned", { detail: error }));
  if (error.code !== "unauthenticated") return error;
  if (isMine) keep("player", null);
  return Object.assign(error, { hadToken: Boolean(token) });
}

function request(method, path, options) {
  const { token = client().token } = options;
  return library.request(method, `/v1${path}`, { ...options, token }).catch((error) => {
    throw noted(error, token);
  });
}

export const get = (path, query, more) => request("GET", path, { query, ...more });
/** For what the player did not ask for, and so is not waiting for. */
export const postQuietly = (path, body = {}, more = {}) => request("POST", path, { body, ...more });
export const post = (path, body = {}, more = {}) => waitingFor(postQuietly(path, body, more));
export const put = (path, body) => waitingFor(request("PUT", path, { body }));
export const patch = (path, body) => waitingFor(request("PATCH", path, { body }));

/** The seat or the game may be gone already, as by another device. */
export const remove = (path) =>
  waitingFor(request("DELETE", path, {})).catch((error) => {
    if (!["not_found", "not_seated", "game_over"].includes(error.code)) throw error;
  });

/** The first `count` items of a list, and whether it has more. */
export async function firstOf(path, query, count, signal) {
  const items = [];
  let cursor = null;
  do {
    const limit = Math.min(count - items.length, LONGEST_PAGE);
    const page = await get(path, { ...query, cursor, limit }, { signal, attempts: 1 });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && items.length < count);
  return { items, more: Boolean(cursor) };
}

/** Subscribes to one of the library's stores until `signal` aborts. */
export function watch(store, signal, listener) {
  if (signal.aborted) return;
  signal.addEventListener("abort", store.subscribe(listener));
}

/** `onGames` gets the summaries of the player's running games and kept seats, at each change. */
export function followRunningGames(signal, onGames, onConnected = () => {}) {
  const { home } = client();
  function show({ games, connection, error }, before) {
    if (connection !== before.connection) onConnected(connection !== "offline");
    if (games && games !== before.games) onGames(games);
    if (error && error !== before.error) complain(noted(error));
  }
  watch(home, signal, show);
  // The last screen may have left the list loaded, and then no change would bring it.
  const now = home.getSnapshot();
  if (!signal.aborted && ["socket", "polling"].includes(now.connection)) queueMicrotask(() => show(now, {}));
}
