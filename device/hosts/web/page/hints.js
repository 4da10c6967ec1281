// Small things that the page remembers for its next start. Losing one does no harm.

import { pageName } from "./config.js";

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`${pageName} ${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`${pageName} ${name}`, value);
  } catch {
    // A private window may refuse.
  }
}
