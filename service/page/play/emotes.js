// The courtesies that players may send each other. There is no free text.

import { get, post } from "../api/client.js";
import { keep, recall } from "../storage.js";
import { button, field } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notice.js";

let known = null;

async function emotes() {
  known ??= (await get("/emotes", {}, { token: null })).items;
  return known;
}

/** Nothing if it is muted or not known. A player's own is always shown, as the sign that it was sent. */
export async function emoteText({ emote, seat }, view) {
  if (recall("muted") && seat !== view.you) return null;
  return (await emotes()).find(({ name }) => name === emote)?.text;
}

export const muteField = () =>
  field(
    "Mute emotes",
    h("input", {
      type: "checkbox",
      checked: Boolean(recall("muted")),
      onchange: ({ target }) => keep("muted", target.checked),
    }),
  );

export async function openEmotes(view) {
  async function send(emote) {
    box.close();
    try {
      // Only once: it has no idempotency key, and is worth nothing late.
      await post(`/games/${view.id}/emotes`, { emote }, { attempts: 1 });
    } catch (error) {
      if (error.status !== 429) throw error;
      tell("That is a lot of emotes. Wait a few seconds.");
    }
  }
  const choices = (await emotes()).map(({ name, text }) => button(text, () => send(name)));
  const box = dialog("Emotes", h("div.emotes", choices), muteField());
}
