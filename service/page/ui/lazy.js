// @ts-check
// Fetching a part of the page when it is first needed. A browser does not ask again for a module that
// failed, and an upgrade may have changed those that it has, so only a reload mends a failure.

import { Problem } from "../api/client.js";
import { tell } from "./notice.js";

const CHECK_MS = 2000;
const OFFLINE = "The connection is lost, so this part of the page could not be loaded. Trying again…";
const BROKEN = "This part of the page could not be loaded. Check your connection, and reload.";

let isWatching = false;

const serverAnswers = () =>
  fetch("/", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(2 * CHECK_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

async function reloadOnceBack() {
  // A dialog may hold what the player has typed.
  if ((await serverAnswers()) && !document.querySelector("dialog[open]")) location.reload();
  else setTimeout(reloadOnceBack, CHECK_MS);
}

/** A reload with no connection would put the browser's own error in the page's place. */
const retry = async () => ((await serverAnswers()) ? location.reload() : tell(OFFLINE));

/**
 * Every `import()` goes through this. Its failure has a `retry()`.
 * @type {<T>(loading: Promise<T>) => Promise<T>}
 */
export const fetched = (loading) =>
  loading.catch(async () => {
    // While the server answers, the fault may be in the file, and reloading unasked would never end.
    const isOffline = !(await serverAnswers());
    if (isOffline && !isWatching) setTimeout(reloadOnceBack, CHECK_MS);
    isWatching ||= isOffline;
    throw Object.assign(new Problem({ detail: isOffline ? OFFLINE : BROKEN }), { retry });
  });
