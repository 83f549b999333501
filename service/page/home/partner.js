// Naming a partner for a quick match: someone played with lately, or someone who has sent their link.

import { goToGame, link, remember } from "../addresses.js";
import { me } from "../api/player.js";
import { Problem, firstOf, get, post, remove } from "../api/client.js";
import { humans } from "../table/company.js";
import { ruleTags } from "../table/terms.js";
import { button, field } from "../ui/controls.js";
import { about, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { requireName, requireToken } from "../ui/identity.js";
import { attempt } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { isolated } from "../words/names.js";

const GAMES_SEARCHED = 50;
const PEOPLE_SHOWN = 6;

async function playedWithLately() {
  const { items } = await firstOf("/games", {}, GAMES_SEARCHED);
  const seats = items.filter(({ you }) => you !== null).flatMap(humans);
  const others = seats.filter(({ player_id: id, name }) => name && id !== me().id);
  const people = new Map(others.map(({ player_id: id, name }) => [id, { id, name }]));
  return [...people.values()].slice(0, PEOPLE_SHOWN);
}

/** `text` is a partner link, perhaps with words around it, or only the id at its end. */
async function personIn(text) {
  const id = (text.match(/#\/partner\/([\w-]+)/) ?? text.match(/^\s*([\w-]+)\s*$/))?.[1];
  const unknown = new Problem({
    detail: "That is nobody’s partner link. Ask your partner to copy theirs again.",
  });
  if (!id) throw unknown;
  if (id === me().id) throw new Problem({ detail: "That is your own link. Send it to your partner." });
  return get(`/players/${id}`).catch((error) => Promise.reject(error.status === 404 ? unknown : error));
}

const HOW = "You join a quick match, and the seat across from you is kept for";

/**
 * A player who is waiting already is given the same table, where the seat opposite may be taken. They then get
 * up, and ask again. `match` gives the table, or nothing if it was refused.
 */
async function matchWith(partnerId, match) {
  const game = await match(partnerId);
  if (game?.status !== "waiting") return;
  const partner = game.seats.find((seat) => (seat.player_id ?? seat.reserved_for) === partnerId);
  if (partner?.side === game.seats[game.you].side) return;
  await remove(`/games/${game.id}/seats/${game.you}`);
  await match(partnerId);
}

/** `match` is given the partner's id, and opens and gives the table. */
export async function choosePartner(variant, options, match) {
  await requireName();
  const people = await playedWithLately();
  function choose({ id }) {
    box.close(); // A house rule that is refused is marked in the form beneath.
    return matchWith(id, match);
  }
  const pasted = h("input", { required: true, autocomplete: "off" });
  const onsubmit = attempt(async () => choose(await personIn(pasted.value)));
  const person = (one) => button(h("bdi.name", one.name), () => choose(one));
  const box = dialog(
    "Play with a partner",
    h("p.quiet", `${HOW} your partner.`),
    people.length > 0 && [h("h3", "Played with lately"), h("div.people", people.map(person))],
    h("h3", "Or send your link"),
    h("p.quiet", "When your friend opens it and starts, your seat is offered to you here."),
    shareBox("Your partner link", link("partner", me().id, { variant: variant.name, ...options })),
    h(
      "details",
      h("summary", "I have my partner’s link"),
      h("form.stack", { onsubmit }, field("Their link or code", pasted), h("button.primary", "Find a table")),
    ),
  );
  about("offers", box);
}

/** An option's value from a link. What is not one stays text, for the server to refuse. */
const valueIn = (text) => (/^(true|false|0|-?[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);

/** For whoever opens a partner link, which names its sender's game and house rules. It stays the address until answered. */
export async function answerPartnerLink({ id, given, signal }, variants) {
  const variant =
    variants.find(({ name }) => name === given.get("variant")) ?? variants.find(({ partners }) => partners);
  const named = variant.options.filter(({ name }) => given.has(name));
  const options = Object.fromEntries(named.map(({ name }) => [name, valueIn(given.get(name))]));
  await requireToken();
  const person = await personIn(id);
  signal.throwIfAborted();
  const name = isolated(person.name);
  async function match(partnerId) {
    await requireName();
    const game = await post("/matches", { variant: variant.name, options, partner_id: partnerId });
    if (!signal.aborted) remember("#/");
    goToGame(game);
    return game;
  }
  const box = dialog(
    `Play ${variant.title} with ${name}`,
    h("p.quiet", `${name} invites you to be partners. ${HOW} ${name}.`),
    h("ul.terms", { "aria-label": "House rules" }, ruleTags(variant, variant.usual_players, options)),
    button("Find a table", () => matchWith(person.id, match), "primary"),
  );
  box.addEventListener("close", () => signal.aborted || remember("#/"));
}
