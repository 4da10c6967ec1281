// Starts Pyodide, with Palmtop and its libraries in its file system.

import { addProgress, filesOf, openPart, readPart } from "./parts.js";
import { canKeepSnapshot, readSnapshot } from "./snapshot.js";

const PYODIDE_ABI = "2026_0";
const STDLIB = "/lib/python3.14";
const STARTUP_MODULE = "device.hosts.web.browser.startup";
const EXTENSIONS_AT_STARTUP = ["msgspec/_core", "numpy/_core/_multiarray_umath"].map(
  (name) => `${STDLIB}/site-packages/${name}.cpython-314-wasm32-emscripten.so`,
);
const SIGINT = 2;
const READS_PER_LOOK_AT_THE_CLOCK = 256;

/** @param {string} name */
async function importPart(name) {
  return import(URL.createObjectURL(new Blob([await readPart(name)], { type: "text/javascript" })));
}

/**
 * Pyodide takes its WebAssembly only from an address, and if that fails to compile, it waits for
 * ever. This hands it a module that is being compiled already, and rejects on a failure.
 * @param {Promise<WebAssembly.Module>} compiling
 */
function supplyWasm(compiling) {
  const original = WebAssembly.instantiateStreaming;
  return new Promise((_never, reject) => {
    compiling.catch(reject);
    WebAssembly.instantiateStreaming = (_address, imports) => {
      WebAssembly.instantiateStreaming = original;
      const instantiating = compiling.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      instantiating.catch(reject);
      return instantiating;
    };
  });
}

/**
 * A snapshot points into the C extensions, but does not hold them. Linked before Python runs, they
 * land in the same place at every start.
 * @param {(settings: object) => Promise<unknown>} create
 * @param {any} settings Emscripten makes this object into its module.
 */
function createWithExtensions(create, settings) {
  return new Promise((resolve, reject) => {
    settings.onRuntimeInitialized = () => {
      try {
        for (const path of EXTENSIONS_AT_STARTUP) {
          settings.loadDynamicLibrary(path, { nodelete: true });
        }
        // Pyodide asks for a snapshot's size here, and its own build takes no notice.
        if (settings.INITIAL_MEMORY) settings.growMemory(settings.INITIAL_MEMORY);
      } catch (error) {
        reject(error);
      }
    };
    create(settings).then(resolve, reject);
  });
}

/**
 * @param {Promise<Uint8Array | undefined>} snapshot
 * @returns {Promise<any>} Pyodide's own interface.
 */
async function loadPyodide(snapshot) {
  const modules = Promise.all([importPart("loader"), importPart("emscripten")]);
  const wasm = WebAssembly.compileStreaming(openPart("wasm", "application/wasm"));
  const parts = Promise.all([filesOf("libraries"), filesOf("palmtop")]);
  const load = async () => {
    const [loader, emscripten] = await modules;
    return loader.loadPyodide({
      // Nothing is fetched. The standard library is among the files, where it imports faster.
      indexURL: "data:,",
      stdLibURL: "data:,",
      env: { PYTHONPATH: STDLIB },
      lockFileContents: { info: { abi_version: PYODIDE_ABI }, packages: {} },
      createPyodideModule: createWithExtensions.bind(null, emscripten.default),
      _makeSnapshot: canKeepSnapshot,
      _loadSnapshot: await snapshot,
      async fsInit(/** @type {any} */ fileSystem) {
        for (const [path, data] of (await parts.catch(() => [])).flat()) {
          fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          fileSystem.writeFile(path, data, { canOwn: true });
        }
      },
    });
  };
  const [pyodide] = await Promise.race([Promise.all([load(), parts]), supplyWasm(wasm)]);
  addProgress(0.25);
  return pyodide;
}

/**
 * The device runs just as well if this fails, as it may on a phone that is short of memory.
 * @param {any} pyodide
 */
function takeSnapshot(pyodide) {
  try {
    pyodide.pyimport("sitecustomize").close_packs();
    return pyodide.makeMemorySnapshot();
  } catch (error) {
    return console.warn(error);
  }
}

/** Gives Pyodide, the function that boots the device, and a new snapshot if one is wanted. */
export async function startPython() {
  const reading = readSnapshot().catch(() => undefined);
  const pyodide = await loadPyodide(reading);
  const kept = await reading;
  // Pyodide holds on to the array, so this empties it to free the memory.
  if (kept) structuredClone(kept, { transfer: [kept.buffer] });
  const { start } = pyodide.pyimport(STARTUP_MODULE);
  return { pyodide, start, snapshot: canKeepSnapshot && !kept && takeSnapshot(pyodide) };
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
