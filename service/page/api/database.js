import { polls } from "../time.js";

/** The home screen's boxes all ask at once, and share one request. One that told nothing is not kept. */
let asking = null;

/** Waits for a connection, or what depends on the answer would stay hidden after an outage. */
async function readiness() {
  for await (const _ of polls()) {
    const answer = await fetch("/readyz", { cache: "no-store" }).catch(() => null);
    if (answer) return answer.ok ? answer.json().catch(() => null) : null;
  }
}

/** Whether this server keeps history. Asking for what needs it would put a refusal in the console. */
export async function hasDatabase() {
  const known = await (asking ??= readiness());
  if (!known) asking = null;
  return Boolean(known) && known.database !== "off";
}
