// The house rules, as a form built from a variant's own description of its options.

import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital } from "../words/names.js";

function control({ type, choices, minimum, maximum }, value, set) {
  if (type === "boolean") {
    return h("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) });
  }
  if (choices.length)
    return select(
      choices.map((choice) => [choice, capital(choice)]),
      value,
      set,
    );
  const oninput = ({ target }) => set(target.value === "" ? null : Number(target.value));
  return h("input", { type: "number", min: minimum, max: maximum, value, oninput });
}

/** Each change is written to `chosen`. What is not in it is left to the server's default. */
export function optionFields(variant, players, chosen) {
  return variant.options.map((option) => {
    const value = chosen[option.name] ?? option.default_by_players?.[players] ?? option.default;
    return field(
      option.label,
      control(option, value, (next) => (chosen[option.name] = next)),
      option.description,
    );
  });
}
