// Starts Pyodide, with Palmtop and its libraries in its file system.

import { loadPython } from "../../pyodide/start.js";
import { config } from "./config.js";
import { addProgress, openPart, readPart } from "./parts.js";

const ARCHIVES = ["libraries", "extras", "device", "palmtop"];
const SIGINT = 2;
const READS_PER_LOOK_AT_THE_CLOCK = 256;

export async function startPython() {
  const wasm = WebAssembly.compileStreaming(openPart("wasm", "application/wasm"));
  const needed = ARCHIVES.filter((name) => config.parts[name].atStart);
  const pyodide = await loadPython(readPart, wasm, needed);
  addProgress(0.25);
  return pyodide;
}

/**
 * Makes Python get SIGINT at this interval while it runs, with no thread and no timer.
 *
 * Pyodide reads the first item of its interrupt buffer every few bytecodes. It means that to be
 * shared memory, which a page has only with special headers, but a getter serves as well.
 * @param {any} pyodide
 * @param {number} seconds
 */
export function interruptEvery(pyodide, seconds) {
  let reads = 0;
  let last = performance.now();
  pyodide.setInterruptBuffer({
    get 0() {
      if (++reads % READS_PER_LOOK_AT_THE_CLOCK || performance.now() - last < seconds * 1000) {
        return 0;
      }
      last = performance.now();
      return SIGINT;
    },
    set 0(_cleared) {},
  });
}
