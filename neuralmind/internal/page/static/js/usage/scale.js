/**
 * Returns round values for an axis, which take in zero and all of the values.
 * @param {number[]} values
 */
export function ticksFor(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  if (low === high) return [0, 1];
  const rough = Math.max(1, (high - low) / 4); // nothing that is plotted needs fractions
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number} value */
export function whole(value) {
  return (Math.round(value) || 0).toLocaleString("en").replace("-", "−"); // "|| 0" mends a negative zero
}

/** @param {number} value */
export function compact(value) {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }).replace("-", "−");
}

/** @param {string} date such as 2026-03-05, in UTC */
export function shortDate(date) {
  return new Date(date).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });
}
