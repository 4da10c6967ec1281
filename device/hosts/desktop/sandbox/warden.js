// Ends the process if the guest takes too much memory, or if Palmtop has gone. The guest is in a
// worker, from which it can neither change nor hold up this thread.

// @ts-expect-error: TypeScript does not know that this gives the text.
import guest from "../../pyodide/guest.js" with { type: "text" };
// @ts-expect-error: The same.
import start from "../../pyodide/start.js" with { type: "text" };
// @ts-expect-error: The same.
import worker from "./worker.js" with { type: "text" };

const { Deno } = /** @type {any} */ (globalThis);
const [MOST_BYTES, OUT_OF_MEMORY] = Deno.args.map(Number);
const MILLISECONDS_BETWEEN_LOOKS = 250;
const MILLISECONDS_BETWEEN_HEARTBEATS = 2000;

/**
 * A worker could load a file only with a permission.
 * @param {string} code
 */
function addressOf(code) {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

const linkedGuest = guest.replace("./start.js", addressOf(start));
const code = worker.replace("../../pyodide/guest.js", addressOf(linkedGuest));
new Worker(addressOf(code), { type: "module" }).onmessage = () => Deno.exit(1);

setInterval(() => {
  if (Deno.memoryUsage().rss > MOST_BYTES) Deno.exit(OUT_OF_MEMORY);
}, MILLISECONDS_BETWEEN_LOOKS);

setInterval(() => {
  try {
    Deno.stderr.writeSync(new Uint8Array(1));
  } catch {
    Deno.exit(1); // Nobody reads it any more.
  }
}, MILLISECONDS_BETWEEN_HEARTBEATS);
