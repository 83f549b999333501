import { mayPass } from "./problem.js";

/**
 * Ends early, with no error, when `signal` aborts.
 * @type {(ms: number, signal?: AbortSignal) => Promise<void>}
 */
export const sleep = (ms, signal) =>
  new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(end, ms);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
    signal?.addEventListener("abort", end);
  });

/**
 * React Native's signals have no such method, and no `reason`.
 * @param {AbortSignal} [signal]
 */
export function throwIfAborted(signal) {
  if (signal?.aborted) throw signal.reason ?? Object.assign(new Error("Aborted."), { name: "AbortError" });
}

/**
 * The random part keeps every phone from coming back at the same moment.
 * @type {(firstMs: number, failures: number, mostDoublings?: number) => number}
 */
export const backOffMs = (firstMs, failures, mostDoublings = 4) =>
  firstMs * 2 ** Math.min(failures, mostDoublings) * (0.5 + Math.random() / 2);

/**
 * Calls `attempt` until it succeeds, fails for good or has been called `attempts` times.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{ attempts: number, retryMs: number, longestRetryAfter: number, signal?: AbortSignal }} how
 */
export async function retrying(attempt, { attempts, retryMs, longestRetryAfter, signal }) {
  for (let failures = 0; ; failures++) {
    throwIfAborted(signal);
    try {
      return await attempt();
    } catch (error) {
      throwIfAborted(signal);
      if (!mayPass(error) || failures + 1 >= attempts || error.retryAfter > longestRetryAfter) throw error;
      await sleep(error.retryAfter * 1000 || backOffMs(retryMs, failures), signal);
    }
  }
}
