import { get } from "./api.js";

/**
 * Has the server mark the decisions that new commits made stale, which a command that learns nothing leaves undone.
 * A broken memory must not stop what follows, so a failure is ignored.
 * @param {AbortSignal} signal
 */
export async function scanDecisions(signal) {
  await get("decisions/audit", { stale: true }, signal).catch(() => null);
}
