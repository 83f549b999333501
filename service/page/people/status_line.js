// @ts-check
// How a request went, said beside its button. Unlike a notice, it stays, and no news of the game replaces it.

import { Problem } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";

export function statusLine() {
  const node = h("p.outcome", { role: "status" });

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Problem) || error.code === "unauthenticated") throw error;
    const advice = error.code === "unreachable" ? " Check your connection, and try again." : "";
    return (error.errors?.[0]?.detail ?? error.detail) + advice;
  }

  return {
    node,
    /** @param {() => Promise<string | void>} action Gives the words for its success, if it has any. */
    attempt: (action) =>
      attempt(async () => {
        fill(node);
        const words = await Promise.resolve().then(action).catch(explain);
        if (words) fill(node, words).scrollIntoView({ block: "nearest" });
      }),
  };
}
