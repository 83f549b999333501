// Asking who is playing, and playing on a second device. Nobody is asked for a name until they sit down.

import { become, me, playerWith, refreshName, takeName } from "../api/player.js";
import { Problem, get, post } from "../api/client.js";
import { fetched } from "./lazy.js";
import { isolated } from "../words/names.js";
import { asRequest } from "../words/refusals.js";
import { button, field } from "./controls.js";
import { confirmThen, dialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { attempt, complainUnlessPassing, tell, wordsFor } from "./notice.js";
import { copyBox } from "./share.js";

function form(label, input, action, use) {
  const onsubmit = attempt(() => use(input.value.trim()));
  return h("form.stack", { onsubmit }, field(label, input), h("button.primary", action));
}

/** A fresh token, which can be revoked without signing this device out. */
function tokenOffer(label) {
  const place = h("div.stack", button(label, reveal));
  async function reveal() {
    const { token } = await post("/players/me/tokens", {}, { attempts: 1 });
    fill(
      place,
      copyBox("Your new token", token, "Copy token"),
      h("small", "Keep it to yourself: whoever has it can play as you. It is shown only once."),
    );
    place.querySelector("button").focus();
  }
  return place;
}

async function signIn(token, done) {
  const [player, present] = [await playerWith(token), me()];
  const replace = () => done(become(player));
  if (!present || present.id === player.id) return replace();
  if (present.guest && !(await get("/games", { limit: 1 })).items.length) return replace();
  const [next, last] = [player.name, present.name].map(isolated);
  confirmThen(
    `Sign in as ${next}`,
    `This signs ${last} out of this browser. Without a token, ${last}’s games cannot be reached again.`,
    replace,
    tokenOffer(`Get a token for ${last} first`),
  );
}

function askAgain(error) {
  throw error.errors?.length ? new Problem({ detail: asRequest(error.errors[0].detail) }) : error;
}

function nameForm(done, signal) {
  const input = h("input", { required: true, autofocus: true, autocomplete: "nickname", dir: "auto" });
  // As its default value, which a field shows only until somebody types in it.
  const showName = () => (input.defaultValue = me()?.guest ? "" : (me()?.name ?? ""));
  addEventListener("player", showName, { signal });
  showName();
  refreshName().catch(complainUnlessPassing);
  return form("Your name", input, "Continue", async (name) => {
    // A name that was left alone is not sent: it could undo a change made on another device.
    if (!name || name !== input.defaultValue) await takeName(name).catch(askAgain);
    done();
  });
}

function blockedPlayers() {
  const place = h("div.stack");
  const load = attempt(async () => {
    fill(place, h("p.quiet", "Loading…"));
    try {
      await (await fetched(import("../people/blocks.js"))).showBlocks(place);
    } catch (error) {
      fill(place, h("p", { role: "alert" }, wordsFor(error)), button("Try again", error.retry ?? load));
    }
  });
  const ontoggle = ({ target }) => target.open && load();
  return h("details", { ontoggle }, h("summary", "Blocked players"), place);
}

/** Resolves when a name or a token has been taken; rejects quietly if the dialog is closed first. */
export function askName() {
  return new Promise((resolve, reject) => {
    const open = new AbortController();
    const token = h("input", { required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
    function done() {
      resolve();
      box.close();
    }
    const box = dialog(
      "Who is playing?",
      nameForm(done, open.signal),
      me() &&
        !me().guest &&
        h(
          "details",
          h("summary", "Play on another device"),
          h(
            "div.stack",
            h("p.quiet", "Get a token here. There, choose “Set your name” and “I already have a token”."),
            tokenOffer("Get a token"),
          ),
        ),
      me() && blockedPlayers(),
      h(
        "details",
        h("summary", "I already have a token"),
        form("Token", token, "Use this token", (text) => signIn(text, done)),
      ),
    );
    box.addEventListener("close", () => {
      open.abort();
      reject(new DOMException("No name was given.", "AbortError"));
    });
  });
}

export async function requireName() {
  if (!me() || me().guest) await askName();
}

/** A replay needs a token, but nobody sees its requester's name. Where sign-up is closed, one has to sign in. */
export async function requireToken() {
  try {
    if (!me()) await takeName("Guest", true);
  } catch (error) {
    if (error.code !== "forbidden") throw error;
    const signedIn = askName();
    tell(error.detail);
    await signedIn;
  }
}

/** Shows the player's name as it is on the server, and opens the dialog that changes it. */
export function nameButton(signal) {
  const node = button("", askName);
  const named = () => [h("span.unseen", "Change your name: "), h("bdi.name", me().name)];
  const draw = () => fill(node, me() && !me().guest ? named() : "Set your name");
  const refresh = () => document.hidden || refreshName().catch(complainUnlessPassing);
  addEventListener("player", draw, { signal });
  addEventListener("focus", refresh, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return draw();
}
