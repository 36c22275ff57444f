// Light and dark follow the system until the toggle says otherwise.

const storageKey = "neuralmind.theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Emits "change", for what is painted on a canvas and so cannot follow the style sheet. */
export const theme = new EventTarget();

export function isDark() {
  return root.dataset.theme === "dark";
}

export function startTheme() {
  systemDark.addEventListener("change", applyTheme);
  applyTheme();
}

/** Switches theme. Coming back to the system's own forgets the choice. */
export function toggleTheme() {
  if (isDark() === systemDark.matches) localStorage.setItem(storageKey, isDark() ? "light" : "dark");
  else localStorage.removeItem(storageKey);
  applyTheme();
}

function applyTheme() {
  root.dataset.theme = localStorage.getItem(storageKey) ?? (systemDark.matches ? "dark" : "light");
  theme.dispatchEvent(new Event("change"));
}

/**
 * Resolves a colour token of base.css, such as "accent", in the current theme.
 * @param {string} token
 */
export function colour(token) {
  const probe = document.createElement("span");
  probe.style.color = `var(--${token})`;
  root.append(probe);
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}
