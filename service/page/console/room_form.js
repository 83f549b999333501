// @ts-check
// Making a room, or changing one.

import { link } from "../addresses.js";
import { loadVariants, variantOf } from "../api/variants.js";
import { clearRefusals, optionFields, showRefusals } from "../home/options.js";
import { Problem } from "../tricklog/index.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { waitingFor } from "../ui/notice.js";
import { botChoices, isolated } from "../words/names.js";
import { form, page } from "./layout.js";
import { api, isOperator } from "./session.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Omit<Schemas["Room"], "name" | "waiting">} Terms
 */

/** @type {Terms} */
const USUAL = {
  ...{ title: "", variant: "spades", players: 4, options: {}, turn_seconds: 60, start_in_seconds: 20 },
  ...{ level: "normal", rated: false, metadata: {}, entry: "open" },
};
const ENTRIES = [
  ["open", "Anyone"],
  ["operator", "Through the operator"],
];

/** @type {(name: string, signal: AbortSignal) => Promise<Terms | undefined>} */
async function termsOf(name, signal) {
  const room = (await api.listRooms({}, { signal })).items.find((one) => one.name === name);
  const known = Object.entries(room ?? {}).filter(([term]) => term !== "name" && term !== "waiting");
  return room && /** @type {Terms} */ (Object.fromEntries(known));
}

/**
 * A row for each pair. Only typing changes one, since a field drops a value's line breaks.
 * @param {Terms["metadata"]} metadata
 */
function metadataEditor(metadata) {
  const pairs = Object.entries(metadata);
  /** @type {(pair: string[], index: number) => HTMLElement} */
  const row = (pair, index) =>
    h(
      "div.pair",
      ["Key", "Value"].map((label, part) => {
        const input = h("input", {
          value: pair[part],
          placeholder: label,
          "aria-label": `${label} ${index + 1}`,
        });
        input.addEventListener("input", () => (pair[part] = input.value.trim()));
        return input;
      }),
    );
  const rows = h("div.stack", pairs.map(row));
  const add = button("Add a pair", () => {
    const index = pairs.push(["", ""]) - 1;
    rows.appendChild(row(pairs[index], index)).firstChild.focus();
  });
  function read() {
    const used = pairs.filter(([key, value]) => key || value);
    const twice = used.find(([key], index) => used.findIndex(([other]) => other === key) < index);
    if (twice) throw new Problem({ detail: `The metadata has the key “${twice[0]}” twice.` });
    return Object.fromEntries(used);
  }
  const help = h(
    "small",
    "Each game gets these, such as a stake, and anyone can read them. Empty a row to remove it.",
  );
  return { node: h("fieldset.stack", h("legend", "Metadata"), help, rows, add), read };
}

/** @type {import("./layout.js").Screen} */
export async function roomScreen({ id, signal }) {
  if (!isOperator()) throw new Problem({ detail: "Only the operator’s key may make or change a room." });
  const gone = new Problem({ detail: `There is no room called ${id}.` });
  const before = id ? await termsOf(id, signal) : USUAL;
  if (!before) throw gone;
  /** @type {Schemas["Variant"][]} */
  const variants = await loadVariants();
  const terms = { ...before, options: { ...before.options } };
  const [name, rules] = [h("input", { required: true, autocomplete: "off" }), h("div.stack")];
  const [game, metadata] = [h("div.stack"), metadataEditor(before.metadata)];

  /**
   * Writes what is chosen in the control to `terms`.
   * @type {(term: keyof Terms, control: HTMLInputElement) => HTMLElement}
   */
  function bound(term, control) {
    const readers = {
      string: () => control.value,
      number: () => Number(control.value),
      boolean: () => control.checked,
    };
    const read = readers[/** @type {keyof typeof readers} */ (typeof terms[term])];
    control.addEventListener("input", () => Object.assign(terms, { [term]: read() }));
    return control;
  }
  /** @type {(term: "turn_seconds" | "start_in_seconds") => HTMLElement} */
  const seconds = (term) =>
    bound(term, h("input", { type: "number", min: 0, required: true, value: terms[term] }));
  const drawRules = () => fill(rules, optionFields(variantOf(terms), terms.players, terms.options));

  function drawGame() {
    const { players: sizes = [terms.players], levels } = variantOf(terms);
    const players = select(
      sizes.map((/** @type {number} */ size) => [size, size]),
      terms.players,
      drawRules,
    );
    fill(
      game,
      field("Players", bound("players", players)),
      field("Bots", bound("level", select(botChoices(levels), terms.level))),
    );
    drawRules();
  }

  function changeGame() {
    const { usual_players: players, levels } = variantOf(terms);
    const level = levels.includes(terms.level) ? terms.level : USUAL.level;
    const own = terms.variant === before?.variant && {
      players: before.players,
      options: { ...before.options },
    };
    Object.assign(terms, { players, level, options: {} }, own);
    drawGame();
  }

  async function save() {
    const key = id || name.value.trim();
    if (!/^[a-z0-9-]{1,40}$/.test(key))
      throw new Problem({ detail: "A room’s name is up to 40 lower-case letters, digits and hyphens." });
    // PUT replaces the whole room, so the edits are laid over the room as it is now.
    const now = await termsOf(key, signal);
    if (now && !id)
      throw new Problem({ detail: `There is already a room called ${key}. Choose another name.` });
    if (!now && id) throw gone;
    const edits = Object.entries({ ...terms, metadata: metadata.read() }).filter(
      ([term, value]) =>
        JSON.stringify(value) !== JSON.stringify(before?.[/** @type {keyof Terms} */ (term)]),
    );
    const body = { ...(now ?? USUAL), ...Object.fromEntries(edits) };
    clearRefusals(rules);
    try {
      await api.putRoom({ name: key, body: { ...body, title: body.title.trim() || key } });
      if (!signal.aborted) location.hash = link("rooms", "");
    } catch (error) {
      const errors = (error instanceof Problem && error.errors) || [];
      if (showRefusals(rules, errors, { ...terms, variant: variantOf(terms) })) return;
      // The server's words alone do not say which term they are about.
      throw errors.length
        ? new Problem({ detail: `${errors[0].pointer?.slice(1)}: ${errors[0].detail}` })
        : error;
    }
  }

  drawGame();
  const games = select(
    variants.map((one) => [one.name, one.title]),
    terms.variant,
    changeGame,
  );
  const fields = form(
    id ? "Save the room" : "Make the room",
    () => waitingFor(save()),
    !id && field("Name", name, "Apps enter the room by it. Lower-case letters, digits and hyphens."),
    field(
      "Title",
      bound("title", h("input", { value: terms.title, dir: "auto" })),
      "What players are shown.",
    ),
    field("Game", bound("variant", games)),
    game,
    field("Seconds for a move", seconds("turn_seconds"), "With 0 there is no clock."),
    field("Seconds until bots fill a table", seconds("start_in_seconds"), "With 0 they never do."),
    field("Entry", bound("entry", select(ENTRIES, terms.entry))),
    field("Rated", bound("rated", h("input", { type: "checkbox", checked: terms.rated }))),
    metadata.node,
    h("details", h("summary", "House rules"), rules),
  );
  // The browser cannot point at a wrong house rule while it is folded away.
  rules.addEventListener("invalid", () => (rules.parentNode.open = true), true);
  return page(id ? `Change ${isolated(before.title)}` : "Make a room", h("div.box.room-form", fields));
}
