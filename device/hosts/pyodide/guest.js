// Starts the sandbox's Python in a worker. The worker must already be unable to reach anything:
// this only takes away what is left, so that one mistake there is not enough.

import { loadPython } from "./start.js";

const ANSWER = `
from pyodide.ffi import to_js
from device.runtime.sandbox.guest import Guest

lambda message, guest=Guest(): to_js(guest.answer(message.to_bytes()))
`;
// The language itself, and what Pyodide uses as it runs.
const KEPT_GLOBALS = new Set(
  `Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error Float32Array
  Float64Array Function Int16Array Int32Array Int8Array JSON Map Math Number Object Promise Proxy
  RangeError Reflect RegExp Set String Symbol TextDecoder TextEncoder TypeError Uint16Array
  Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakSet WebAssembly crypto globalThis isFinite
  isNaN parseInt performance`.split(/\s+/),
);

/**
 * @param {Record<string, Uint8Array<ArrayBuffer>>} parts The export's parts `loader`,
 *   `emscripten`, `wasm`, `libraries`, `extras` and `device`, all unzipped.
 * @param {(fileSystem: any) => void} limitFiles Is given Pyodide's files before any app runs.
 * @returns {Promise<(message: Uint8Array) => Uint8Array>} Answers one of the runtime's messages.
 */
export async function startGuest(parts, limitFiles = () => {}) {
  const wasm = WebAssembly.compile(parts.wasm);
  const archives = ["libraries", "extras", "device"];
  const pyodide = await loadPython(async (name) => parts[name], wasm, archives, {
    env: { PYTHONHASHSEED: "0" },
    jsglobals: Object.create(null),
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  const answer = pyodide.runPython(ANSWER);
  limitFiles(pyodide.FS);
  removeGlobals();
  return answer;
}

function removeGlobals() {
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Reflect.ownKeys(scope)) {
      if (!KEPT_GLOBALS.has(String(name))) Reflect.deleteProperty(scope, name);
    }
  }
}
