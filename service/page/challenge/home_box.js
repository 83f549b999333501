// Challenges on the home screen: today's, the player's own, and making one for friends.

import { link } from "../addresses.js";
import { get, post } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { keepFresh } from "../home/refresh.js";
import { recall } from "../storage.js";
import { button, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { attempt } from "../ui/notice.js";
import { BUILT_IN_LEVELS, botChoices, counted, duration } from "../words/names.js";
import { playButton } from "./results.js";
import { canPlay, isClosed, played, title } from "./words.js";

const OWN = 3;
const MOST = 192;
const REFRESH_MS = 30_000;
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

const nextBoard = (challenge) => ({
  challengeId: challenge.id,
  heading: title(challenge),
  about: `You have played ${played(challenge)} of ${counted(challenge.boards, "board")}.`,
  action: () => playButton(challenge),
});

/** Fills `node` and shows it. `onBoards` gets the next board of each challenge that has one. */
export function showChallenges(node, variants, signal, onBoards) {
  let own = OWN;
  const load = (lasting) =>
    get("/challenges", { limit: variants.length + own }, { signal: lasting, attempts: 1 });

  function showOlder() {
    own *= 4;
    return reload();
  }

  function draw({ items, next }) {
    onBoards(items.filter(canPlay).map(nextBoard));
    const [today, mine] = [items.slice(0, variants.length), items.slice(variants.length)];
    redraw(node, [items, items.map(isClosed), Boolean(next)], () => [
      h("h2", "Today’s challenge"),
      h("p.quiet", "The same cards for everyone. Who plays them best?"),
      h(
        "ul.games.today",
        today.map((challenge) => row(challenge, variantOf(challenge).title)),
      ),
      mine.length > 0 && h("ul.games", { "aria-label": "My challenges" }, mine.map(ownRow)),
      h(
        "div.actions",
        button("Challenge friends", () => challengeFriends(variants)),
        next && own < MOST && button("Older challenges", showOlder),
      ),
    ]);
  }

  const reload = keepFresh(node, { signal, everyMs: REFRESH_MS, load, draw });
}
