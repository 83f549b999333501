import { Problem, unreachable } from "./problem.js";

/**
 * @import { components } from "../api.js"
 * @import { Http } from "./http.js"
 * @typedef {components["schemas"]["SocketRequest"]} SocketRequest
 * @typedef {components["schemas"]["SocketMessage"]} SocketMessage
 * @typedef {{ take: (message: SocketMessage) => void, fail: (problem: Problem) => void }} Receiver
 */

const HOME = "home";

/** @param {SocketMessage} message */
const problemOf = ({ problem, retry_after }) =>
  problem && new Problem({ ...problem, retryAfter: retry_after });

/** One WebSocket, from its hello until it is closed, broken or silent. */
export class Socket {
  #socket;
  #http;
  #onWelcome;
  #lastId = 0;
  #isClosed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;
  /** @type {Map<string, Receiver>} By the request's id. */
  #asked = new Map();
  /** @type {Map<string, Receiver>} By the game's id. */
  #followed = new Map();
  /** @type {(problem?: Problem) => void} */
  #onClosed = () => {};

  /**
   * @param {typeof WebSocket} Class
   * @param {Http} http
   * @param {() => void} onWelcome
   */
  constructor(Class, http, onWelcome) {
    this.#http = http;
    this.#onWelcome = onWelcome;
    /** @type {Promise<Problem | undefined>} With the server's reason, if it gave one. */
    this.closed = new Promise((resolve) => (this.#onClosed = resolve));
    this.#socket = new Class(`${http.url.replace(/^http/i, "ws")}/v1/socket`);
    this.#socket.onopen = () => this.#send({ type: "hello", token: http.settings.token ?? undefined });
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onerror = this.#socket.onclose = () => this.close();
    this.#expectWithin(http.settings.timeoutMs);
  }

  /**
   * Gives the answer, or throws its problem. With no answer in time, the socket is taken for dead.
   * @param {SocketRequest} request
   * @param {{ timeoutMs?: number, onAnswer?: (answer: SocketMessage) => void }} [how] `onAnswer` is called
   *   before the next message is read, which a promise cannot be relied on for.
   * @returns {Promise<SocketMessage>}
   */
  ask(request, { timeoutMs = this.#http.settings.timeoutMs, onAnswer } = {}) {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return reject(unreachable());
      const id = String(++this.#lastId);
      this.#send({ ...request, id });
      const timer = setTimeout(() => this.close(), timeoutMs);
      const forget = () => (clearTimeout(timer), this.#asked.delete(id));
      this.#asked.set(id, {
        take: (answer) => (forget(), onAnswer?.(answer), resolve(answer)),
        fail: (problem) => (forget(), reject(problem)),
      });
    });
  }

  /**
   * Hands the answer and each later message to `take`, until `signal` aborts. Resolves if the server has no more.
   * @param {SocketRequest} request
   * @param {(message: SocketMessage) => void} take
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  follow(request, take, signal) {
    return new Promise((resolve, fail) => {
      /** @param {SocketMessage} message */
      const pass = (message) => (message.type === "unfollowed" ? resolve() : signal.aborted || take(message));
      // What comes before the answer belongs to an earlier follow of the same game.
      /** @param {SocketMessage} answer */
      const onAnswer = (answer) => {
        this.#followed.set(request.game_id ?? HOME, { take: pass, fail });
        pass(answer);
      };
      this.ask(request, { onAnswer }).catch(fail);
    });
  }

  /** @param {string} [gameId] The home screen, unless given. */
  unfollow(gameId) {
    this.#followed.delete(gameId ?? HOME);
    this.#send(gameId ? { type: "unfollow", game_id: gameId } : { type: "unfollow_home" });
  }

  /** @param {Problem} [problem] */
  close(problem) {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#silence);
    this.#socket.onopen = this.#socket.onmessage = null;
    this.#socket.close(1000);
    this.#onClosed(problem);
    for (const { fail } of [...this.#asked.values(), ...this.#followed.values()]) fail(unreachable());
  }

  /** @param {SocketRequest} request */
  #send(request) {
    if (!this.#isClosed) this.#socket.send(JSON.stringify(request));
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.close(), ms);
  }

  /** @param {SocketMessage} message */
  #receive(message) {
    const { type, id, game_id: gameId } = message;
    const problem = problemOf(message);
    this.#expectWithin(this.#http.settings.silenceMs);
    if (type === "welcome") {
      this.#http.noteTime(Date.parse(message.now ?? ""));
      return this.#onWelcome();
    }
    // A refused token is left to HTTP, which renews it or says why not.
    if (problem && type === "answer" && (!this.#lastId || problem.status === 401)) return this.close(problem);
    const receiver =
      type === "answer"
        ? this.#asked.get(id ?? "")
        : this.#followed.get(type === HOME ? HOME : (gameId ?? ""));
    if (type === "unfollowed") this.#followed.delete(gameId ?? "");
    if (problem) receiver?.fail(problem);
    else receiver?.take(message);
  }
}
