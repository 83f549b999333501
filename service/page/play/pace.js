import { PACES } from "../api/client.js";
import { keep, recall } from "../storage.js";
import { field, select } from "../ui/controls.js";
import { capital } from "../words/names.js";

const chosen = () => (recall("pace") in PACES ? recall("pace") : "calm");

/** What every pause is multiplied by. */
export const paceFactor = () => PACES[chosen()];

export function paceField() {
  const choices = Object.keys(PACES).map((name) => [name, capital(name)]);
  return field(
    "Pace",
    select(choices, chosen(), (name) => keep("pace", name)),
  );
}
