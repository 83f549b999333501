// Playing without a pointer.

import { isShortcut } from "../ui/controls.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const PROMPTS = { p: "pass", d: "discard", h: "hint", u: "undo" };

function moveFocus(screen, key) {
  const found = [".overlay button, .overlay a", ".hand .legal", ".hand button"].map((each) => [
    ...screen.querySelectorAll(each),
  ]);
  const buttons = found.find((list) => list.length) ?? [];
  const at = buttons.indexOf(document.activeElement);
  const index = { Home: 0, End: -1 }[key] ?? (at < 0 ? Math.min(STEPS[key], 0) : at + STEPS[key]);
  buttons.at(index % buttons.length)?.focus();
}

/** `tools` gives the button that each letter presses. */
export function listenForKeys(screen, tools, signal) {
  function onKey(event) {
    if (!isShortcut(event)) return;
    const { key } = event;
    const name = PROMPTS[key.toLowerCase()];
    const button = name ? screen.querySelector(`.prompt .${name}`) : tools[key.toLowerCase()];
    if (key in STEPS || key === "Home" || key === "End") moveFocus(screen, key);
    else if (button?.checkVisibility()) button.click();
    else return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
}

/** Focus goes to a group and not to a button, so that a second Enter cannot make a move by accident. */
export function offerFocus(group) {
  if (!document.activeElement.closest("dialog, .bar")) group?.focus({ preventScroll: true });
}
