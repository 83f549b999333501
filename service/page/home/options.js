// The house rules, as a form built from a variant's own description of its options.

import { valueOf } from "../api/variants.js";
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, optionValue } from "../words/names.js";
import { asRequest } from "../words/refusals.js";

const maximumOf = (option, players) => option.maximum_by_players?.[players] ?? option.maximum;

/** Whether the option can have this value, leaving aside what it needs of the others. */
export function allows(option, players, value) {
  if (typeof value !== typeof option.default) return false;
  if (typeof value !== "number") return !option.choices.length || option.choices.includes(value);
  return (
    Number.isInteger(value) &&
    value >= (option.minimum ?? value) &&
    value <= (maximumOf(option, players) ?? value)
  );
}

/** Such a game is as long as its other rules make it, and a number of deals can only cut it short. */
const playsAllDeals = (option) => option.name === "deals" && option.default === option.maximum;

function control(option, players, value, set) {
  const { type, choices, minimum } = option;
  if (type === "boolean") {
    return h("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) });
  }
  if (choices.length)
    return select(
      choices.map((choice) => [choice, capital(choice)]),
      value,
      set,
    );
  const placeholder = playsAllDeals(option) && "All";
  if (placeholder && value === option.default) value = null;
  // A field that holds no number reads as "", which is sent for the server to refuse.
  const oninput = ({ target }) =>
    set(target.value ? Number(target.value) : placeholder && target.validity.valid ? undefined : "");
  const max = maximumOf(option, players);
  return h("input", { type: "number", min: minimum, max, value, placeholder, oninput });
}

/** Each change is written to `chosen`. What is not in it is left to the server's default. */
export function optionFields(variant, players, chosen) {
  return variant.options.map((option) => {
    const input = control(
      option,
      players,
      valueOf(option, players, chosen),
      (next) => (chosen[option.name] = next),
    );
    input.name = option.name;
    return field(option.label, input, option.description);
  });
}

/** The server names a clash by the API's words. This names it by the form's, if that is what was refused. */
function clash(variant, players, chosen, option) {
  const value = valueOf(option, players, chosen);
  for (const { when, option: name, values } of option.needs) {
    const other = variant.options.find((one) => one.name === name);
    if ((when.length && !when.includes(value)) || values.includes(valueOf(other, players, chosen))) continue;
    const wanted =
      other.type === "boolean" ? (values[0] ? "on" : "off") : values.map(optionValue).join(" or ");
    return `This needs “${other.label}” to be ${wanted}.`;
  }
  return null;
}

export function clearRefusals(fields) {
  for (const note of fields.querySelectorAll(".refusal")) note.remove();
  for (const input of fields.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

/** Put each of the server's `errors` beside its option, and go to the first. False if none is about one. */
export function showRefusals(fields, errors, { variant, players, options }) {
  for (const option of variant.options) {
    const error = errors.find(({ pointer }) => pointer === `/options/${option.name}`);
    if (!error) continue;
    const input = fields.querySelector(`[name="${option.name}"]`);
    input.ariaInvalid = "true";
    const words = error.detail.startsWith("Expected")
      ? asRequest(error.detail)
      : (clash(variant, players, options, option) ?? error.detail);
    input.after(h("p.refusal", { role: "alert" }, words));
  }
  const first = fields.querySelector("[aria-invalid]");
  if (!first) return false;
  first.closest("details").open = true;
  first.focus({ preventScroll: true });
  first.scrollIntoView({ block: "center" });
  return true;
}
