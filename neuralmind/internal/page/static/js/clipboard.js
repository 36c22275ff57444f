import { toast } from "./dom.js";

/**
 * Copies text, and says whether that worked.
 * @param {string} text
 * @param {string} what such as "link"
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}.`);
  } catch {
    toast(`The browser would not let the ${what} be copied.`);
  }
}
