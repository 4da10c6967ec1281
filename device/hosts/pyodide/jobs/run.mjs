// Runs a Python script in Pyodide. `libraries.py` says what the arguments are.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [home, library, job, script] = process.argv.slice(2);

try {
  const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")).href);
  const env = {
    PYTHONPATH: "/library:/library/site-packages:/job",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONHASHSEED: "0", // Sets in bytecode then come out in the same order every time.
    PYTHONNODEBUGRANGES: "1", // Tracebacks keep their lines and lose their columns, which are large.
  };
  async function fsInit(/** @type {any} */ fileSystem) {
    for (const [name, root] of Object.entries({ library, job })) {
      fileSystem.mkdir(`/${name}`);
      fileSystem.mount(fileSystem.filesystems.NODEFS, { root }, `/${name}`);
    }
  }
  const pyodide = await loadPyodide({ indexURL: home, env, fsInit });
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
