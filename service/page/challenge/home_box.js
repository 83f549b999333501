// Challenges on the home screen: today's, the player's own, and making one for friends.

import { link } from "../addresses.js";
import { forEachPlayer } from "../api/player.js";
import { get, post } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { recall } from "../storage.js";
import { button, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { attempt, complainUnlessPassing } from "../ui/notice.js";
import { BUILT_IN_LEVELS, botChoices, counted, duration } from "../words/names.js";
import { canPlay, isClosed, played, title } from "./words.js";

const OWN = 3;
const MOST = 192;
const BOARDS = [1, 2, 4, 8, 16];
const HOUR = 3600;
const SECONDS_OPEN = [HOUR, 24 * HOUR, 72 * HOUR, 168 * HOUR];

function progress(challenge) {
  if (!canPlay(challenge)) return h("span.tag", isClosed(challenge) ? "Closed" : "Done");
  return played(challenge)
    ? h("span.tag.due", `${played(challenge)}/${challenge.boards}`)
    : h("span.tag", "Play");
}

const row = (challenge, name, note) =>
  h(
    "li",
    h(
      "a",
      { href: link("challenge", challenge.id) },
      h("strong.name", name),
      progress(challenge),
      note && h("small.name", note),
    ),
  );

function ownRow(challenge) {
  const day = new Date(challenge.closes_at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  const when = `${isClosed(challenge) ? "closed" : "closes"} ${day}`;
  return row(challenge, title(challenge), `${counted(challenge.players, "player")} · ${when}`);
}

function challengeFriends(variants) {
  const first = variants.find(({ name }) => name === recall("variant")) ?? variants[0];
  const wanted = { variant: first.name, boards: 4, level: "normal", closes_in_seconds: 72 * HOUR };
  const choice = (label, name, choices) =>
    field(
      label,
      select(choices, wanted[name], (value) => (wanted[name] = value)),
    );
  const named = (values, nameOf) => values.map((value) => [value, nameOf(value)]);
  async function make() {
    await requireName();
    location.hash = link("challenge", (await post("/challenges", wanted)).id);
  }
  dialog(
    "Challenge friends",
    h("p.quiet", "You each play the same cards against the same bots, whenever you like."),
    h(
      "form.stack.new-challenge",
      { onsubmit: attempt(make) },
      choice(
        "Game",
        "variant",
        variants.map(({ name, title }) => [name, title]),
      ),
      choice("Boards", "boards", named(BOARDS, String)),
      choice("Against", "level", botChoices(BUILT_IN_LEVELS)),
      choice("Open for", "closes_in_seconds", named(SECONDS_OPEN, duration)),
      h("button.primary", "Make the link"),
    ),
  );
}

/** Fills `node` and shows it. */
export function showChallenges(node, variants, signal) {
  async function load(lasting, own = OWN) {
    const patiently = { signal: lasting, attempts: Infinity };
    const { items, next } = await get("/challenges", { limit: variants.length + own }, patiently);
    const today = items.splice(0, variants.length);
    fill(
      node,
      h("h2", "Today’s challenge"),
      h("p.quiet", "The same cards for everyone. Who plays them best?"),
      h(
        "ul.games.today",
        today.map((challenge) => row(challenge, variantOf(challenge).title)),
      ),
      items.length > 0 && h("ul.games", { "aria-label": "My challenges" }, items.map(ownRow)),
      h(
        "div.actions",
        button("Challenge friends", () => challengeFriends(variants)),
        next && own < MOST && button("Older challenges", () => load(lasting, own * 4)),
      ),
    );
    node.hidden = false;
  }

  forEachPlayer(signal, (lasting) => load(lasting).catch(complainUnlessPassing));
}
