/**
 * A snapshot that is replaced, never changed, and those who listen to it. It is at work while anyone does.
 * @template {object} Snapshot
 */
export class Store {
  #snapshot;
  #idle;
  #work;
  #isStarted = false;
  /** @type {Set<{ listener: (now: Snapshot, before: Snapshot) => void }>} */
  #subscriptions = new Set();
  /** @type {[Snapshot, Snapshot][]} */
  #untold = [];

  /**
   * @param {Snapshot} idle
   * @param {{ start: () => void, stop: () => void }} work
   */
  constructor(idle, work) {
    this.#snapshot = this.#idle = idle;
    /** The last snapshot that the listeners were given. */
    this.told = idle;
    this.#work = work;
  }

  getSnapshot = () => this.#snapshot;

  /** @param {(now: Snapshot, before: Snapshot) => void} listener */
  subscribe = (listener) => {
    const subscription = { listener };
    this.#subscriptions.add(subscription);
    this.#settleSoon();
    return () => {
      this.#subscriptions.delete(subscription);
      this.#settleSoon();
    };
  };

  /** @param {Partial<Snapshot>} changes */
  set(changes) {
    const before = this.#snapshot;
    if (
      Object.entries(changes).every(([name, value]) => before[/** @type {keyof Snapshot} */ (name)] === value)
    )
      return;
    this.#snapshot = { ...before, ...changes };
    // Listeners are called from a clean stack, so whatever they do finds the library between two steps.
    if (this.#untold.push([this.#snapshot, before]) === 1) Promise.resolve().then(() => this.#tell());
  }

  #tell() {
    for (const [now, before] of this.#untold) {
      this.told = now;
      for (const { listener } of this.#subscriptions) {
        try {
          listener(now, before);
        } catch (error) {
          // It is the app's, to be seen as uncaught. The other listeners and the table go on.
          setTimeout(() => {
            throw error;
          });
        }
      }
    }
    this.#untold = [];
  }

  /** Not at once, since React's StrictMode subscribes, unsubscribes and subscribes in one go. */
  async #settleSoon() {
    await undefined;
    if (this.#isStarted === this.#subscriptions.size > 0) return;
    this.#isStarted = !this.#isStarted;
    if (this.#isStarted) return this.#work.start();
    this.#work.stop();
    this.#snapshot = this.told = this.#idle;
    this.#untold = [];
  }
}
