// The form for a new game.

import { goToGame } from "../addresses.js";
import { post } from "../api/client.js";
import { hasDatabase } from "../api/database.js";
import { me } from "../api/player.js";
import { ratedSwitch } from "../ratings/home.js";
import { keep, recall } from "../storage.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { fetched } from "../ui/lazy.js";
import { attempt } from "../ui/notice.js";
import { botChoices, capital } from "../words/names.js";
import { placeName } from "../words/places.js";
import { houseRules, keepDraft, recallDraft } from "./draft.js";
import { emblem } from "./emblem.js";
import { clearRefusals, optionFields, showRefusals } from "./options.js";
import { choosePartner } from "./partner.js";

const FRIEND = ["open", "A friend"];
/** An installed bot has no known rating. */
const RATED_LEVELS = ["random", "easy", "normal", "strong"];
const VISIBILITIES = [
  ["private", "Link holders"],
  ["public", "Anyone"],
];
const CLOCKS = [
  [null, "The usual"],
  [0, "No limit"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86_400, "1 day"],
];

/** The one of `choices` that was stored, or else the first. */
const among = (choices, stored) => choices.find(([value]) => value === stored) ?? choices[0];

const TABLES_REMEMBERED = 20;

/** Seats that were opened to friends get the bots that were chosen, if no friend comes. */
function rememberLevels(game, levels) {
  const earlier = Object.entries(recall("levels") ?? {}).slice(1 - TABLES_REMEMBERED);
  keep("levels", Object.fromEntries([...earlier, [game.id, levels]]));
}

function tile(variant, checked, onchange) {
  const { name, title, players } = variant;
  const isRange = players.length > 1 && players.at(-1) - players[0] === players.length - 1;
  const count = isRange ? `${players[0]}–${players.at(-1)}` : players.join(", ");
  return h(
    "label.tile",
    h("input.unseen", { type: "radio", name: "variant", checked, onchange }),
    emblem(name),
    h("strong", title),
    h("small", `${count} players`),
  );
}

export function setupForm(variants) {
  const draft = recallDraft(variants);
  const { sitters } = draft;
  const about = h("div.about");
  const seats = h("div.sitters");
  const rules = h("div.stack", { oninput: () => clearRefusals(rules), onchange: offerCompany });
  const withPartner = button("Play with a partner", () => choosePartner(variant, options, quickMatch));
  const isNewcomer = !me() || Boolean(me().guest);
  const learning = h("input", {
    type: "checkbox",
    checked: !draft.rated && Boolean(draft.learning ?? isNewcomer),
    onchange: () => eitherOr(learning, rated),
  });
  const rated = h("input", {
    type: "checkbox",
    checked: draft.rated,
    onchange: () => eitherOr(rated, learning),
  });
  // What is remembered but folded out of sight must not come as a surprise.
  const [rulesNote, tableNote] = [h("small"), h("small")];
  const withFriends = button("Invite friends", invite);
  const match = button("Quick match", () => quickMatch());
  const matchNote = h("small");
  let variant, players, options;

  const others = () => Array.from({ length: players - 1 }, (_, index) => index + 1);
  const choices = () =>
    rated.checked
      ? botChoices(variant.levels.filter((level) => RATED_LEVELS.includes(level)))
      : [...botChoices(variant.levels), FRIEND];
  /** A bot that was chosen for another game may not play this one, or not for a rating. */
  const sitter = (seat) => (choices().some(([kind]) => kind === sitters[seat]) ? sitters[seat] : "normal");

  function offerCompany() {
    withFriends.hidden = rated.checked;
    match.hidden = players !== variant.usual_players;
    matchNote.textContent = match.hidden
      ? `A quick match of this game is for ${variant.usual_players} players.`
      : "A quick match seats you with whoever else asks for this game under the same rules.";
    withPartner.hidden = rated.checked || !(options.partners ?? variant.partners);
  }

  function eitherOr(changed, other) {
    if (changed.checked) other.checked = false;
    Object.assign(draft, { learning: learning.checked, rated: rated.checked });
    offerSeats();
    offerCompany();
  }

  function noteChoices() {
    keepDraft(draft);
    const changed = Object.keys(houseRules(variant, players, options)).length;
    fill(rulesNote, changed > 0 && `${changed} changed`);
    const [seconds, time] = among(CLOCKS, draft.turnSeconds);
    tableNote.textContent = [seconds !== null && time, draft.visibility === "public" && "Public"]
      .filter(Boolean)
      .join(" · ");
  }

  function offerSeats() {
    const seatField = (seat) =>
      field(
        capital(placeName(seat, players)),
        select(choices(), sitter(seat), (kind) => (sitters[seat] = kind)),
      );
    fill(seats, others().map(seatField));
  }

  function seatPlayers(count) {
    players = draft.games[variant.name].players = count;
    offerSeats();
    fill(rules, optionFields(variant, players, options), h("button", "Play with these rules"));
    offerCompany();
  }

  function choose(chosen) {
    variant = chosen;
    ({ players, options } = draft.games[variant.name]);
    keep("variant", variant.name);
    const counts = variant.players.map((count) => [count, count]);
    fill(
      about,
      h("p", variant.description),
      button("How to play", async () => (await fetched(import("../table/guide.js"))).openGuide(variant)),
      counts.length > 1 && field("Players", select(counts, players, seatPlayers)),
    );
    seatPlayers(players);
  }

  /** The new game, or nothing if a house rule was refused. */
  async function request(path, fields) {
    // A newcomer's Learning outlasts their being one.
    keepDraft(Object.assign(draft, { learning: learning.checked }));
    await requireName();
    try {
      const game = await post(path, { variant: variant.name, options, rated: rated.checked, ...fields });
      goToGame(game);
      return game;
    } catch (error) {
      clearRefusals(rules);
      if (!showRefusals(rules, error.errors ?? [], { variant, players, options })) throw error;
    }
  }

  function create(kinds) {
    const seats = [
      { kind: "me" },
      ...kinds.map((kind) => (kind === "open" ? { kind } : { kind: "bot", level: kind })),
    ];
    const table = {
      visibility: among(VISIBILITIES, draft.visibility)[0],
      turn_seconds: among(CLOCKS, draft.turnSeconds)[0],
    };
    return request("/games", { seats, ...table, aids: learning.checked && !kinds.includes("open") });
  }

  async function invite() {
    const kinds = others().map(sitter);
    if (kinds.includes("open")) return create(kinds);
    const game = await create(kinds.map(() => "open"));
    if (game) rememberLevels(game, [null, ...kinds]);
  }

  const quickMatch = (partnerId) => request("/matches", { partner_id: partnerId });

  choose(variants.find(({ name }) => name === recall("variant")) ?? variants[0]);
  noteChoices();
  // A server with no database has no switch to turn it off with.
  hasDatabase().then((has) => !has && rated.checked && rated.click());
  // The server checks the options and says what is wrong, even with one that is folded out of sight.
  return h(
    "form.setup",
    {
      novalidate: true,
      "aria-label": "New game",
      oninput: noteChoices,
      onchange: noteChoices,
      onsubmit: attempt(() => create(others().map(sitter))),
    },
    h(
      "div.tiles",
      { role: "radiogroup", "aria-label": "Game" },
      variants.map((one) => tile(one, one === variant, () => choose(one))),
    ),
    h(
      "div.box.stack",
      about,
      seats,
      h("div.actions", h("button.primary", "Play"), withFriends, match, withPartner),
      matchNote,
      h(
        "div.switches",
        field("Learning", learning, "Hints and undo, against bots alone."),
        ratedSwitch(rated),
      ),
      h("details", h("summary", "House rules ", rulesNote), rules),
      h(
        "details",
        h("summary", "Clock and spectators ", tableNote),
        h(
          "div.stack",
          field(
            "Time for a move",
            select(CLOCKS, draft.turnSeconds, (seconds) => (draft.turnSeconds = seconds)),
            "The usual is no limit at a private table, and a minute at a public one.",
          ),
          field(
            "Who may join or watch",
            select(VISIBILITIES, draft.visibility, (name) => (draft.visibility = name)),
          ),
        ),
      ),
    ),
  );
}
