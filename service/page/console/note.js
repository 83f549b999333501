// @ts-check
// The operator's note on a player. What is typed outlasts the screen, and saving overwrites nobody else's.

import { Problem } from "../tricklog/index.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { form } from "./layout.js";
import { update } from "./player_actions.js";
import { api } from "./session.js";

/** @type {Map<string, { saved: string, typed: string }>} By player: the note that was edited, and the edit. */
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

/**
 * `show` gives it the saved note, which replaces only text that has not been edited.
 * @param {string} id
 */
export function noteForm(id) {
  let saved = drafts.get(id)?.saved ?? "";
  const text = h("textarea", { rows: 3, dir: "auto", oninput: keep }, drafts.get(id)?.typed);
  const unsaved = h("p.quiet", "This is not saved yet.");

  function keep() {
    unsaved.hidden = text.value.trim() === saved;
    if (unsaved.hidden) drafts.delete(id);
    else drafts.set(id, { saved, typed: text.value });
  }

  async function save() {
    const theirs = (await api.getPlayer({ player_id: id })).note ?? "";
    if (theirs !== saved && theirs !== text.value.trim()) {
      text.value = `${theirs}\n\n${text.value}`.trim();
      saved = theirs;
      keep();
      throw new Problem({
        detail: "Somebody has changed the note. Theirs is now above yours. Save it again.",
      });
    }
    const note = text.value.trim();
    await update(id, { note }, "The note is saved.");
    saved = note;
    keep();
  }

  /** @param {string | null} note */
  function show(note) {
    if ([saved, note].includes(text.value.trim())) text.value = saved = note ?? "";
    node.hidden = false;
    keep();
  }

  const node = form(
    "Save the note",
    save,
    field("Note", text, "Only those who hold a key can read it."),
    unsaved,
  );
  node.hidden = true;
  return { node, show };
}
