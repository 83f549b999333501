import { keep, recall } from "../storage.js";
import { me } from "./player.js";
import { Problem, get, post } from "./client.js";

const REMEMBERED_ANALYSES = 20;

/** The replay once a worker has done it. The console has its own way to `read`, with its key. */
export async function whenDone(replayId, signal, onProgress = (_share) => {}, read = get) {
  for (;;) {
    const replay = await read(`/replays/${replayId}`, { wait: 1 }, { signal });
    if (replay.status === "done") return replay;
    if (replay.status === "failed") throw new Problem(replay.error);
    onProgress(replay.progress);
  }
}

export async function replayOf(body, { signal, invite }) {
  return whenDone((await post("/replays", body, { signal, query: { invite } })).id, signal);
}

const analyses = () => recall("analyses") ?? [];
const earlierAnalysis = (subject) => analyses().find((one) => one.subject === subject);

/** Whether an analysis of this has been asked for in this browser. */
export const wasAnalysed = (subject) => Boolean(me() && earlierAnalysis(subject));

/** The replay with its analysis. One that was asked for before is picked up, finished or not. */
export async function analysisOf(subject, body, { signal, invite, onProgress }) {
  try {
    if (wasAnalysed(subject)) return await whenDone(earlierAnalysis(subject).id, signal, onProgress);
  } catch (error) {
    // It may have expired or failed, or belong to whoever was signed in before.
    if (!["not_found", "replay_failed"].includes(error.code)) throw error;
  }
  // With no signal, so that it is remembered even if the player leaves at once.
  const { id } = await post("/replays", { ...body, analyse: true }, { query: { invite } });
  const others = analyses().filter((one) => one.subject !== subject);
  keep("analyses", [{ subject, id }, ...others].slice(0, REMEMBERED_ANALYSES));
  return whenDone(id, signal, onProgress);
}

/** All the frames of the game or replay at `path`. `onProgress` is told how many have come. */
export async function framesOf(path, { signal, invite = null, onProgress = (_count) => {}, read = get }) {
  const frames = [];
  let cursor = null;
  do {
    const page = await read(`${path}/frames`, { invite, cursor, limit: 200 }, { signal });
    frames.push(...page.items);
    onProgress(frames.length);
    cursor = page.next;
  } while (cursor);
  return frames;
}
