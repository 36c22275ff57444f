// What the map asks for. The page loads this module first, so that the server works while the other scripts arrive.

import { prefetch } from "../api.js";
import { current } from "../state.js";

/** With no_learn, a missing index waits for the Build button. */
export function mapParameters() {
  const { by, open, selected } = current();
  return { by, open, reveal: selected ? [selected] : [], no_learn: true };
}

if (current().tab === "map") prefetch("map", mapParameters());
