// The second half of a double tap neither acts again nor lands on what the first half brought up.

const WITHIN_MS = 400;
const WITHIN_PIXELS = 24;
const SETTLE_MS = 600;
/** Other things are pressed twice on purpose: a word, to select it; a field's arrows, to count. */
const ACTS_ONCE = "button, a, summary, [type=checkbox]";

function controlAt(target) {
  const control = target.closest("button, a, input, select, textarea, summary, label") ?? target;
  return control.control ?? control;
}

/** A control of the class `repeats` takes every press, and neighbouring cards are picked one upon another. */
function isMeant(control, before) {
  const areBoth = (selector) => control.matches(selector) && before.matches(selector);
  if (areBoth(".repeats")) return true;
  return control === before ? !control.matches(ACTS_ONCE) : areBoth(".hand [aria-pressed]");
}

export function ignoreDoubleTaps() {
  let last = null;
  let byTouch = false;

  // Safari on a phone does not count taps, so there the time between them has to tell. It also tells
  // in a longer run of clicks, which would otherwise do nothing for as long as it lasted.
  const isSecond = ({ detail, timeStamp, clientX, clientY }) =>
    last &&
    detail > 0 &&
    (detail === 2 || ((byTouch || detail > 2) && timeStamp - last.timeStamp < WITHIN_MS)) &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) < WITHIN_PIXELS;

  function guard(event) {
    const control = controlAt(event.target);
    if (isSecond(event) && !isMeant(control, last.control)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click" && event.detail > 0) {
      last = { control, timeStamp: event.timeStamp, clientX: event.clientX, clientY: event.clientY };
    }
  }

  addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
  // A select opens before the click.
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, true);
}

/** For what appears unasked: it takes no press that was already on its way to something else. */
export function settling(node) {
  node.classList.add("settling");
  setTimeout(() => node.classList.remove("settling"), SETTLE_MS);
  return node;
}
