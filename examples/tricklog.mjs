// A tricklog client for a network that cannot be trusted. It needs only fetch: a browser, or Node 18.

/** The server's refusal. Go by `code`; show `message`. */
export class Problem extends Error {
  constructor(fields, retryAfter) {
    super(fields.detail);
    Object.assign(this, fields, { retryAfter });
  }
}

export class Tricklog {
  /** The server speaks on a stream every 15 s, so `silenceMs` allows for two lost comments. */
  constructor(url, { token, answerMs = 10_000, silenceMs = 40_000, pauseMs = 250, onRetry } = {}) {
    Object.assign(this, { url: new URL(url).href.replace(/\/$/, ""), token });
    Object.assign(this, { answerMs, silenceMs, pauseMs, onRetry });
  }

  /** Sends a request until it is answered. Gives the body, or throws a Problem. */
  async request(method, path, fields) {
    // One key for every attempt, so that a lost answer cannot double a move. It need not be secret.
    const headers = method === "POST" ? { "Idempotency-Key": `${Date.now()}-${Math.random()}` } : {};
    const body = JSON.stringify(fields);
    for (let failures = 0; ; failures++) {
      try {
        const signal = AbortSignal.timeout(this.answerMs);
        const response = await this.#send(path, { method, headers, body, signal });
        return response.status === 204 ? null : await response.json();
      } catch (error) {
        await this.#recover(error, failures);
      }
    }
  }

  /** Makes the move that was chosen while looking at `view`. False if the table has moved on since. */
  async move(view, move) {
    try {
      await this.request("POST", `/v1/games/${view.id}/moves`, { ...move, seen_version: view.version });
      return true;
    } catch (error) {
      if (error.code === "stale_move" || error.code === "game_over") return false;
      throw error;
    }
  }

  /**
   * Follows a game until it ends or `signal` aborts. It yields:
   *   { event }        each event, once and in order: animate it
   *   { view }         the table as it stands, perhaps again: draw it
   *   { reset: true }  the server has lost events that you had: forget them all, and they start from 1
   */
  async *follow(gameId, { invite = "", signal } = {}) {
    const game = `/v1/games/${gameId}`;
    const query = new URLSearchParams({ invite });
    let last, view;
    for (let failures = 0; !signal?.aborted; failures++) {
      const connection = new AbortController();
      const hangUp = () => connection.abort();
      // A dead connection raises no error: it only says nothing.
      const unlessSilent = (promise) => {
        const timer = setTimeout(hangUp, this.silenceMs);
        return promise.finally(() => clearTimeout(timer));
      };
      signal?.addEventListener("abort", hangUp);
      try {
        const options = { headers: last ? { "Last-Event-ID": last.id } : {}, signal: connection.signal };
        const response = await unlessSilent(this.#send(`${game}/stream?view=true&${query}`, options));
        if (response.status === 204) return;
        for await (const { id, data } of messages(response.body, unlessSilent)) {
          failures = 0;
          if (data) {
            const { view: latest, ...event } = JSON.parse(data);
            last = { id, seq: event.seq };
            yield { event };
            if (latest) yield { view: (view = latest) };
          } else if (last) {
            // Nothing new. Saying so gives the player their turn back if a failover has undone their move.
            if (view?.version !== last.seq) view = await this.request("GET", `${game}?at=${last.seq}&${query}`);
            yield { view };
          }
        }
        await this.#pause(failures);
      } catch (error) {
        if (error.code === "history_changed") {
          last = view = undefined;
          yield { reset: true };
        } else if (!signal?.aborted) {
          await this.#recover(error, failures);
        }
      } finally {
        signal?.removeEventListener("abort", hangUp);
        hangUp();
      }
    }
  }

  async #send(path, options) {
    const headers = { ...options.headers, ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    const response = await fetch(this.url + path, { ...options, headers });
    if (response.ok) return response;
    // A load balancer's error is not JSON.
    const fields = response.headers.get("Content-Type")?.includes("problem+json")
      ? await response.json()
      : { status: response.status, detail: await response.text() };
    throw new Problem(fields, Number(response.headers.get("Retry-After")));
  }

  /** Waits if another attempt may succeed, and throws if it cannot. */
  async #recover(error, failures) {
    if (error instanceof Problem && error.status < 500 && error.status !== 429) throw error;
    this.onRetry?.(error);
    await this.#pause(failures, error.retryAfter);
  }

  /** The random part keeps every phone from coming back at the same moment. */
  #pause(failures, leastSeconds) {
    const ms = 1000 * (leastSeconds || 0) + this.pauseMs * 2 ** Math.min(failures, 5) * (0.5 + Math.random());
    return new Promise((resolve) => setTimeout(resolve, ms));
  }
}

/** The stream's messages as { id, data }; a comment has neither. One that is cut short is dropped. */
async function* messages(body, unlessSilent) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk; !(chunk = await unlessSilent(reader.read())).done; ) {
    const blocks = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const field = (name) => block.split("\n").find((line) => line.startsWith(name))?.slice(name.length);
      yield { id: field("id: "), data: field("data: ") };
    }
  }
}
