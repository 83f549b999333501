/** @import { components } from "../api.js" */

/** The server's refusal, or a failure to reach it. Go by `code`, and show `detail`. */
export class Problem extends Error {
  /** @param {Partial<components["schemas"]["Problem"]> & { detail: string, retryAfter?: number }} fields */
  constructor(fields) {
    super(fields.detail);
    Object.assign(this, fields);
    this.name = "Problem";
    this.code = fields.code;
    this.status = fields.status;
    this.detail = fields.detail;
    this.rule = fields.rule;
    this.errors = fields.errors;
    /** The seconds that the server asked to be left alone for. */
    this.retryAfter = fields.retryAfter || 0;
  }

  /** Whether the same request may succeed later. */
  get mayPass() {
    return this.code === "unreachable" || this.status === 429 || (this.status ?? 0) >= 500;
  }
}

export const unreachable = () =>
  new Problem({ code: "unreachable", detail: "The server cannot be reached." });

/** @type {(error: unknown) => error is Problem} */
export const mayPass = (error) => error instanceof Problem && error.mayPass;

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code ?? "");
