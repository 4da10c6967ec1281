// The one way into Python: calls of `handle` in `browser/controller.py`.

import { failWith, hasFailed } from "./messages.js";
import { stopIfRetired } from "./storage.js";

/** @type {((method: string, values: unknown[]) => unknown) | undefined} */
let callDevice;
let isInPython = false;

/**
 * @param {any} pyodide
 * @param {(method: string, values: unknown) => unknown} handle
 */
export function attachDevice(pyodide, handle) {
  callDevice = (method, values) => {
    const converted = pyodide.toPy(values);
    try {
      return handle(method, converted);
    } finally {
      converted.destroy();
    }
  };
}

/**
 * It does nothing before the device has started, or after the page has failed.
 * @param {string} method
 * @param {unknown[]} values
 * @returns {unknown}
 */
export function send(method, ...values) {
  stopIfRetired(); // This tab may have been frozen while another took over.
  if (!callDevice || hasFailed()) return undefined;
  // Python may cause an event, by moving the focus for instance. That waits until it returns.
  if (isInPython) return queueMicrotask(() => send(method, ...values));
  isInPython = true;
  try {
    return callDevice(method, values);
  } catch (error) {
    return failWith(error);
  } finally {
    isInPython = false;
  }
}
