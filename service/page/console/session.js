// @ts-check
// The console's own client of the library. The key is kept there and nowhere else.

import { loadVariants } from "../api/variants.js";
import { Problem, Tricklog } from "../tricklog/index.js";

const NO_KEY = "That is not this server’s operator’s key or reader’s key.";
const A_PLAYER = "That is a player’s token. The console needs the operator’s key or the reader’s key.";

// Somebody is waiting at the screen, and can try again.
export const client = new Tricklog(location.origin, { attempts: 2, longestRetryAfter: 1 });
export const { api } = client;
addEventListener("online", () => client.resume());

/** @type {string | null} */
let role = null;

export const isOperator = () => role === "operator";

/** @param {string} token */
export async function signIn(token) {
  if (/[^ -~]/.test(token)) throw new Problem({ detail: NO_KEY });
  const status = await api.getStatus({}, { token }).catch((error) => {
    if (![401, 403].includes(error.status)) throw error;
    throw new Problem({ detail: error.status === 401 ? NO_KEY : A_PLAYER });
  });
  await loadVariants();
  client.token = token;
  role = status.key;
}
