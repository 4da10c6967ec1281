// Starts Pyodide from the parts that `libraries.py` made, for the page and for the sandbox alike.

const PYODIDE_ABI = "2026_0";
const STDLIB = "/lib/python3.14";

/** @param {BlobPart} code */
export function importScript(code) {
  return import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
}

/**
 * The files that `archives.concatenate` joined.
 * @param {Uint8Array} bytes
 * @returns {[string, Uint8Array][]}
 */
export function separate(bytes) {
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return listing.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/**
 * @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} readPart
 * @param {Promise<WebAssembly.Module>} compiling The part `wasm`.
 * @param {string[]} archiveNames The parts that hold Python's files.
 * @param {{ env?: object, [name: string]: unknown }} options For `loadPyodide`.
 * @returns {Promise<any>} Pyodide's own interface.
 */
export function loadPython(readPart, compiling, archiveNames, options = {}) {
  const scripts = ["loader", "emscripten"].map((name) => readPart(name).then(importScript));
  const archives = Promise.all(archiveNames.map(readPart));

  async function load() {
    const [loader, emscripten] = await Promise.all(scripts);
    return loader.loadPyodide({
      ...options,
      // Nothing is fetched. The standard library is among the files, where it imports faster.
      indexURL: "data:,",
      stdLibURL: "data:,",
      env: { PYTHONPATH: STDLIB, ...options.env },
      lockFileContents: { info: { abi_version: PYODIDE_ABI }, packages: {} },
      createPyodideModule: emscripten.default,
      async fsInit(/** @type {any} */ fileSystem) {
        for (const [path, data] of (await archives.catch(() => [])).flatMap(separate)) {
          fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          fileSystem.writeFile(path, data, { canOwn: true });
        }
      },
    });
  }

  return new Promise((resolve, reject) => {
    // Pyodide takes its WebAssembly only from an address, and waits for ever if that fails.
    WebAssembly.instantiateStreaming = async (_address, imports) => {
      const module = await compiling;
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      return { module, instance: await instantiating };
    };
    Promise.all([load(), compiling, archives]).then(([pyodide]) => resolve(pyodide), reject);
  });
}
