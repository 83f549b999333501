// The form for a new tournament.

import { link } from "../addresses.js";
import { post } from "../api/client.js";
import { clearRefusals, optionFields, showRefusals } from "../home/options.js";
import { recall } from "../storage.js";
import { field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { attempt } from "../ui/notice.js";
import { styleSheet } from "../ui/style_sheet.js";
import { botChoices, duration, endsEarly } from "../words/names.js";
import { asRequest } from "../words/refusals.js";

await styleSheet("/page/style/tournament.css");

const ROUNDS = Array.from({ length: 12 }, (_, index) => [index + 1, String(index + 1)]);
const CLOCKS = [10, 15, 30, 60, 120, 300, 86_400].map((seconds) => [seconds, duration(seconds)]);
const PAUSES = [
  [undefined, "When I say"],
  ...[30, 60, 120, 300, 600, 3600, 86_400].map((seconds) => [seconds, `After ${duration(seconds)}`]),
];
const BAD_START = "Please enter a date and a time within the next 360 days, or leave both empty.";

export function openForm(variants) {
  const wanted = { rounds: 3, turn_seconds: 30, level: "normal" };
  const title = h("input", { name: "title", autofocus: true, autocomplete: "off", dir: "auto" });
  const deals = h("input", { name: "deals", type: "number", min: 1, value: 4 });
  const start = h("input", { name: "starts_at", type: "datetime-local" });
  const [duplicate, isPublic] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const [bots, rules] = [h("div"), h("div.stack")];
  /** By variant, so that a look at another game loses nothing. */
  const drafts = {};
  let variant, options;

  const choice = (name, choices) =>
    Object.assign(
      select(choices, wanted[name], (value) => (wanted[name] = value)),
      { name },
    );

  function choose(chosen) {
    const asked = chosen.options.filter((option) => option.name !== "deals" && !endsEarly(option));
    [variant, options] = [{ ...chosen, options: asked }, (drafts[chosen.name] ??= {})];
    if (!variant.levels.includes(wanted.level)) wanted.level = "normal";
    fill(bots, field("Empty seats", choice("level", botChoices(variant.levels))));
    fill(rules, optionFields(variant, variant.usual_players, options));
    rules.parentNode.hidden = asked.length === 0;
  }

  function refuse(input, words) {
    input.ariaInvalid = "true";
    input.after(h("p.refusal", { role: "alert" }, words));
    input.focus();
  }

  async function make() {
    clearRefusals(form);
    if (!title.value.trim()) return refuse(title, "Please enter a title.");
    if (!deals.value) return refuse(deals, "Please enter a number of deals.");
    // The field has no time zone, so Date reads it in this device's.
    const startsAt = start.value ? new Date(start.value).toJSON() : undefined;
    if (start.validity.badInput || startsAt === null) return refuse(start, BAD_START);
    await requireName();
    try {
      const { id } = await post("/tournaments", {
        ...wanted,
        title: title.value,
        variant: variant.name,
        options,
        deals: Number(deals.value),
        duplicate: duplicate.checked,
        visibility: isPublic.checked ? "public" : "private",
        starts_at: startsAt,
      });
      location.hash = link("tournament", id);
    } catch (error) {
      const errors = error.errors ?? [];
      if (showRefusals(rules, errors, { variant, players: variant.usual_players, options })) return;
      const input = errors.length > 0 && form.elements.namedItem(errors[0].pointer.slice(1));
      if (!input) throw error;
      refuse(input, input === start ? BAD_START : asRequest(errors[0].detail));
    }
  }

  const first = variants.find(({ name }) => name === recall("variant")) ?? variants[0];
  const games = variants.map((one) => [one.name, one.title]);
  const chooseNamed = (name) => choose(variants.find((one) => one.name === name));
  const form = h(
    "form.stack.new-tournament",
    { novalidate: true, onsubmit: attempt(make), oninput: () => clearRefusals(form) },
    field("Title", title),
    field("Game", select(games, first.name, chooseNamed)),
    field("Rounds", choice("rounds", ROUNDS)),
    field("Deals in a round", deals, "A table plays them all, whatever the score."),
    field("Duplicate", duplicate, "Every table gets the same cards. It needs two tables or more."),
    field("Time for a move", choice("turn_seconds", CLOCKS)),
    bots,
    field("First round", start, "In your local time. Leave it empty to start the round yourself."),
    field("Later rounds", choice("pause_seconds", PAUSES)),
    field("Public", isPublic, "It is on everyone’s home screen. Otherwise players need its link."),
    h("details", h("summary", "House rules"), rules),
    h("button.primary", "Make the tournament"),
  );
  choose(first);
  dialog("Organise a tournament", form);
}
