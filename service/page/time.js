import { serverNow } from "./api/client.js";

/** Deadlines are by the server's clock. */
export const secondsUntil = (time) => (Date.parse(time) - serverNow()) / 1000;

export const hasCome = (time) => Boolean(time) && secondsUntil(time) <= 0;

const sleep = (ms) => new Promise((resolve) => (ms > 0 ? setTimeout(resolve, ms) : resolve()));

export function every(ms, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Turns at asking for what a worker is making, each saying whether it is late. They grow rare, but go on. */
export async function* polls() {
  for (let turn = 0; ; turn++) {
    yield turn > 7;
    await sleep(Math.min(250 * 1.5 ** turn, 15_000));
  }
}
