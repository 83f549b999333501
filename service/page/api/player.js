// Who is playing in this browser.

import { keep, recall } from "../storage.js";
import { Problem, get, patch, post } from "./client.js";

/** `{ id, name, token, guest }`, or null. */
export const me = () => recall("player");

export function become(player) {
  keep("player", player);
  dispatchEvent(new Event("player"));
}

// Every tab acts as the one stored player. There is no key when all that was stored is cleared.
addEventListener("storage", ({ key }) => {
  if (!key || key.endsWith(".player")) dispatchEvent(new CustomEvent("player", { detail: "another tab" }));
});

/** Calls `action` now and whenever another player signs in, with a signal that lasts until the next does. */
export function forEachPlayer(signal, action) {
  let id, lasting;
  function start() {
    if (lasting && id === me()?.id) return;
    lasting?.abort();
    [id, lasting] = [me()?.id, new AbortController()];
    action(AbortSignal.any([signal, lasting.signal]));
  }
  addEventListener("player", start, { signal });
  start();
}

export async function takeName(name, guest = false) {
  const known = me();
  const player = await (known ? patch("/players/me", { name }) : post("/players", { name }));
  become({ id: player.id, token: player.token ?? known.token, name: player.name, guest });
}

/** The name may have been changed on another device. */
export async function refreshName() {
  const known = me();
  if (!known) return;
  const { name } = await get("/players/me", {}, { attempts: 1 });
  const unchanged = me()?.token === known.token && me().name === known.name;
  if (unchanged && name !== known.name) become({ ...known, name, guest: false });
}

export async function playerWith(token) {
  if (/[^ -~]/.test(token))
    throw new Problem({ detail: "That is not a token: it has a character that no token has." });
  const { id, name } = await get("/players/me", {}, { token, attempts: 1 }).catch((problem) => {
    // It is the token just typed that was refused, which signs nobody out.
    throw Object.assign(problem, { hadToken: false });
  });
  return { id, name, token };
}
