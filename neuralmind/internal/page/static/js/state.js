// The view lives in the URL's fragment, so that a link, a reload and Back all restore it.

/**
 * @typedef {object} State
 * @property {string} tab map, ask, memory or usage
 * @property {string} by how the map groups files: community or folder
 * @property {string[]} open the ids of the map's open groups and files, oldest first
 * @property {string} selected the id of the selected file or symbol
 * @property {string} question what the Ask view was asked
 * @property {string} shelf which kind of memory is listed
 * @property {string} filter the words that the listed memories hold
 * @property {string} days the period of the Usage view
 */

/** @type {State} */
const defaults = {
  tab: "map",
  by: "community",
  open: [],
  selected: "",
  question: "",
  shelf: "lessons",
  filter: "",
  days: "30",
};

/** @type {{ keys: (keyof State)[], listener: (state: State) => unknown }[]} */
const subscriptions = [];
let state = readFragment();

/** @returns {Readonly<State>} */
export function current() {
  return state;
}

/**
 * Changes the view, as a step that Back undoes unless replace is set.
 * @param {Partial<State>} changes
 * @param {{ replace?: boolean }} [options]
 */
export function update(changes, { replace = false } = {}) {
  const target = link(changes);
  if (target === link({})) return;
  history[replace ? "replaceState" : "pushState"](null, "", target);
  adopt({ ...state, ...changes });
}

/**
 * Calls listener now, and whenever one of the keys changes.
 * @param {(keyof State)[]} keys
 * @param {(state: State) => unknown} listener
 */
export function subscribe(keys, listener) {
  subscriptions.push({ keys, listener });
  listener(state);
}

/**
 * Returns the fragment of the current view with some changes, for an href.
 * @param {Partial<State>} changes
 */
export function link(changes) {
  const fragment = new URLSearchParams();
  for (const [key, values] of Object.entries({ ...state, ...changes })) {
    if (values === defaults[/** @type {keyof State} */ (key)]) continue;
    for (const value of [values].flat()) fragment.append(key, value);
  }
  return `#${fragment.toString().replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

/** @returns {State} */
function readFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(defaults).map(([key, fallback]) => [
    key,
    Array.isArray(fallback) ? fragment.getAll(key) : (fragment.get(key) ?? fallback),
  ]);
  return Object.fromEntries(entries);
}

/** @param {State} next */
function adopt(next) {
  const previous = state;
  state = next;
  for (const { keys, listener } of [...subscriptions]) {
    if (keys.some((key) => JSON.stringify(previous[key]) !== JSON.stringify(next[key]))) listener(state);
  }
}

addEventListener("popstate", () => adopt(readFragment()));
