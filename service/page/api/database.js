import { polls } from "../time.js";

let known = null;

/**
 * Whether this server keeps history. Asking for what needs it would put a refusal in the console.
 * With no connection it waits for one, or what depends on it would stay hidden after the outage.
 */
export async function hasDatabase() {
  for await (const _ of polls()) {
    try {
      known ??= await fetch("/readyz", { cache: "no-store" }).then(async (answer) =>
        answer.ok ? (await answer.json()).database !== "off" : null,
      );
      return Boolean(known);
    } catch (error) {
      if (!(error instanceof TypeError)) return false;
    }
  }
}
