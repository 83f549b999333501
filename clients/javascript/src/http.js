import { Problem, hasCode, unreachable } from "./problem.js";
import { retrying, throwIfAborted } from "./waiting.js";

/**
 * @typedef {object} Settings
 * @property {string | null} token
 * @property {(() => string | Promise<string>) | null} renewToken Gives a new token when the server refuses this one.
 * @property {number} attempts How often a request is sent before it is given up.
 * @property {number} retryMs The first pause between attempts.
 * @property {number} longestRetryAfter A refusal that asks for more seconds than this is thrown.
 * @property {number} timeoutMs How long an answer may take.
 * @property {number} silenceMs How long a socket may say nothing.
 * @property {typeof WebSocket | null} WebSocket With null, only long polls are used.
 *
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {number} [attempts]
 * @property {number} [timeoutMs]
 * @property {string} [key] The idempotency key. A fresh one unless set.
 * @property {string | null} [token] In place of the client's. It is never renewed.
 * @property {Record<string, string>} [headers]
 *
 * @typedef {CallOptions & { query?: Record<string, unknown>, body?: unknown }} RequestOptions
 */

const SLOWEST_BYTES_A_MS = 50;
const HELD_MS = 500;

/** It need be unique only among one player's requests, and is no secret. */
export const newKey = () => [Date.now(), Math.random(), Math.random()].map((n) => n.toString(36)).join("-");

/** @param {Record<string, unknown>} query */
function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `${name}=${encodeURIComponent(String(value))}`),
  );
  return pairs.length ? `?${pairs.join("&")}` : "";
}

/** @type {(body: any) => { content?: any, bytes: number, type?: string }} */
function encoded(body) {
  if (body == null) return { bytes: 0 };
  const isFile = typeof body === "string" || typeof (body.byteLength ?? body.slice?.(0, 0).size) === "number";
  const content = isFile ? body : JSON.stringify(body);
  const bytes = content.byteLength ?? content.size ?? content.length;
  return { content, bytes, type: isFile ? "application/octet-stream" : "application/json" };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Requests, the token that they carry, and the server's clock. */
export class Http {
  /** @type {Promise<void> | null} */
  #renewal = null;
  #skewMs = 0;
  onRenewed = () => {};
  /** @type {unknown} What `renewToken` last threw. */
  failedRenewal;

  /**
   * @param {string} url
   * @param {Settings} settings
   */
  constructor(url, settings) {
    this.url = url;
    this.settings = settings;
  }

  now() {
    return Date.now() + this.#skewMs;
  }

  /**
   * A Date header has whole seconds, so a small gap means nothing.
   * @param {number} serverMs
   */
  noteTime(serverMs) {
    const gap = serverMs - Date.now();
    if (!Number.isNaN(gap)) this.#skewMs = Math.abs(gap) > 2000 ? gap : 0;
  }

  /** @type {(method: string, path: string, options?: RequestOptions) => Promise<any>} */
  request = async (method, path, options = {}) => {
    const { key = newKey(), attempts = this.settings.attempts, signal } = options;
    let sent = 0;
    const attempt = () => (sent++, this.once(method, path, { ...options, key }));
    try {
      return await retrying(attempt, { ...this.settings, attempts, signal });
    } catch (error) {
      // A DELETE takes no key, so one whose answer was lost makes the next find nothing to delete.
      const isDone =
        method === "DELETE" && sent > 1 && hasCode(error, "not_found", "not_seated", "game_over");
      if (!isDone) throw error;
    }
  };

  /**
   * One attempt, and another if the token had to be renewed.
   * @type {(method: string, path: string, options: RequestOptions) => Promise<any>}
   */
  once = async (method, path, options) => {
    const { token, renewToken } = this.settings;
    try {
      return await this.#send(method, path, {
        ...options,
        token: options.token === undefined ? token : options.token,
      });
    } catch (error) {
      // A renewal may itself sign in, and would then wait for its own end.
      const isSignIn = method === "POST" && path === "/v1/players";
      if (!renewToken || options.token !== undefined || isSignIn || !hasCode(error, "unauthenticated"))
        throw error;
    }
    if (token === this.settings.token) {
      await (this.#renewal ??= this.#renew(renewToken).finally(() => (this.#renewal = null)));
    }
    const began = Date.now();
    return this.#send(method, path, { ...options, token: this.settings.token }).catch((error) => {
      // A long poll that was held had a good token, which has expired in its turn.
      const wasHeld = options.query?.wait && Date.now() - began > HELD_MS;
      if (wasHeld && hasCode(error, "unauthenticated")) return this.once(method, path, options);
      throw error;
    });
  };

  /** @param {() => string | Promise<string>} renewToken */
  async #renew(renewToken) {
    const old = this.settings.token;
    let token;
    try {
      token = await renewToken();
    } catch (error) {
      throw (this.failedRenewal = error);
    }
    if (typeof token !== "string" || !token)
      throw new TypeError("renewToken must give the new token as text.");
    // Another player may have signed in meanwhile.
    if (this.settings.token === old) this.settings.token = token;
    this.onRenewed();
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} options
   */
  async #send(
    method,
    path,
    { query = {}, body, key, token, headers, signal, timeoutMs = this.settings.timeoutMs },
  ) {
    throwIfAborted(signal);
    const { content, bytes, type } = encoded(body);
    const url = this.url + path + queryString(query);
    /** @type {RequestInit} */
    const init = {
      method,
      body: content,
      cache: "no-store",
      headers: {
        ...(type && { "Content-Type": type }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(method === "POST" && key && { "Idempotency-Key": key }),
        ...headers,
      },
    };
    // fetch reports a mistake in the request with the same TypeError as a network's failure. This throws the first.
    new Request(url, init);

    const connection = new AbortController();
    const hangUp = () => connection.abort();
    const timer = setTimeout(hangUp, timeoutMs + 1000 * Number(query.wait ?? 0) + bytes / SLOWEST_BYTES_A_MS);
    signal?.addEventListener("abort", hangUp);
    let response, text;
    try {
      response = await fetch(url, { ...init, signal: connection.signal });
      if (response.headers.get("Content-Type")?.startsWith("text/event-stream")) return response;
      text = await response.text();
    } catch {
      throw unreachable();
    } finally {
      clearTimeout(timer);
      // A stream is still to be read, and stopped.
      if (!response || text !== undefined) signal?.removeEventListener("abort", hangUp);
    }
    return this.#read(response, text);
  }

  /**
   * @param {Response} response
   * @param {string} text
   */
  #read({ ok, status, headers }, text) {
    this.noteTime(Date.parse(headers.get("Date") ?? "") + 500);
    if (status === 204 || status === 304) return undefined;
    if (ok && headers.get("Content-Type")?.startsWith("text/plain")) return text;
    const said = parsed(text);
    // A hotel's sign-in page is no answer.
    if (ok && said === undefined) throw unreachable();
    if (ok) return said;
    const after = headers.get("Retry-After") ?? "";
    const retryAfter = Number(after) || Math.max((Date.parse(after) - this.now()) / 1000, 0);
    throw new Problem({ detail: `The server answered with status ${status}.`, ...said, status, retryAfter });
  }
}
