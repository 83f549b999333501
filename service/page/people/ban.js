// @ts-check
// In place of any screen, for a player who is banned.

import { reopen } from "../addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { askName } from "../ui/identity.js";
import { wordsFor } from "../ui/notice.js";

/** @param {Error} refusal */
export const banMessage = (refusal) =>
  h(
    "div.message",
    h("h1", "You are banned"),
    h("p", { role: "alert" }, wordsFor(refusal)),
    h(
      "div.actions",
      button("Try again", reopen, "primary"),
      button("Use another token", () => askName().then(reopen)),
    ),
  );
