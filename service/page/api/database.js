import { polls } from "../time.js";

let known = null;

/** Waits for a connection, or what depends on the answer would stay hidden after an outage. */
async function readiness() {
  for await (const _ of polls()) {
    const answer = await fetch("/readyz", { cache: "no-store" }).catch(() => null);
    if (answer) return answer.ok ? answer.json().catch(() => null) : null;
  }
}

/** Whether this server keeps history. Asking for what needs it would put a refusal in the console. */
export async function hasDatabase() {
  known ??= await readiness();
  return Boolean(known) && known.database !== "off";
}
