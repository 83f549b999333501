// How a game is played and scored, in the server's words.

import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const paragraphs = (texts) => texts.map((text) => h("p", text));

export const guide = ({ description, how_to_play: rules, scoring }) =>
  h(
    "div.stack.guide",
    paragraphs(rules.length ? rules : [description]),
    scoring.length > 0 && [h("h3", "Scoring"), paragraphs(scoring)],
  );

export const openGuide = (variant) => dialog(`How to play ${variant.title}`, guide(variant));
