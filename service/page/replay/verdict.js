// How the game came out, and what the server found when it played the moves again.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { counted, hasEnded, outcome } from "../words/names.js";
import { inTableWords } from "../words/refusals.js";

/** The frames end just before the wrong event. */
export function faultBanner({ seq, detail }, view, goThere) {
  const words = `This log goes wrong at event ${seq}. ${inTableWords(detail, view)}`;
  return h("div.fault", h("p", { role: "alert" }, words), button("Go to it", goThere));
}

export function findings(checked, presetDeals) {
  if (!checked.valid) return `The log goes wrong at event ${checked.error.seq}.`;
  const shuffle = {
    true: presetDeals
      ? ` It began with ${counted(presetDeals, "preset deal")}.`
      : " The shuffle follows from its seed.",
    false: " The shuffle does not follow from its seed.",
  };
  return `Every move is legal.${shuffle[checked.shuffle_verified] ?? ""}`;
}

/** A file has been `checked` already. A stored game that has published its seed offers to `check()` itself. */
export function verdict(frames, { checked, check, signIn }) {
  const { event, view } = frames.at(-1);
  const found = h("span", { role: "status" });
  const report = (result) => fill(found, findings(result, frames[0].event.preset_deals));
  const offer = button("Check the shuffle", async () => {
    await signIn();
    report(await check());
    offer.remove();
  });
  if (checked) report(checked);
  const end = hasEnded(view) ? outcome(view) : "The replay stops before the end of the game";
  return [h("p.quiet", `${end}. `, found), check && event.seed ? offer : null];
}
