// Gets the parts that a guest starts from. A failure here stops only that app, and not the page.

import { config } from "./config.js";
import { say } from "./messages.js";
import { counted, embeddedUrl, gunzip } from "./parts.js";

// Never `palmtop`, which holds the page's apps and their data.
const GUEST_PARTS = ["loader", "emscripten", "wasm", "libraries", "extras", "device"];
const OFFLINE_CACHE = `palmtop ${new URL("./", location.href)} files`; // The service worker's.

/** @type {RequestCache} */
let cacheMode = "default";

/**
 * Plain http has no `crypto.subtle`, but `fetch` checks a SHA-256 there too.
 * @param {Blob} blob
 * @param {string} integrity
 */
async function verify(blob, integrity) {
  const url = URL.createObjectURL(blob);
  await fetch(url, { integrity }).finally(() => URL.revokeObjectURL(url));
}

/** @returns {never} */
function refuseDamaged() {
  cacheMode = "reload"; // The browser may have kept the damaged copy.
  throw new Error(say("sandboxDamaged"));
}

/**
 * @param {string} name
 * @param {(percent: number) => void} report
 */
async function guestPart(name, report) {
  const { url, size, integrity } = config.parts[name];
  if (!url)
    return fetch(await embeddedUrl(name, refuseDamaged))
      .then(gunzip)
      .catch(refuseDamaged);
  const refuseMissing = () => {
    throw new Error(say("sandboxMissing", (size / 1e6).toFixed(0)));
  };
  const response = await fetch(url, { cache: cacheMode }).catch(refuseMissing);
  if (!response.ok) refuseDamaged();
  if (response.headers.has("Palmtop-Unpacked")) return response.arrayBuffer();
  let arrived = 0;
  const arriving = counted(response, (bytes) => {
    arrived += bytes;
    report(Math.min(Math.floor((100 * arrived) / size), 100));
  });
  const packed = await arriving.blob().catch(refuseMissing);
  await verify(packed, integrity).catch(refuseDamaged);
  const bytes = await gunzip(new Response(packed));
  if (name === "extras") {
    const cache = await globalThis.caches?.open(OFFLINE_CACHE).catch(console.warn);
    const headers = { "Palmtop-Unpacked": "yes" };
    await cache?.put(url, new Response(bytes, { headers })).catch(console.warn);
  }
  return bytes;
}

/**
 * @param {(percent: number) => void} report Hears of the one part that a start does not fetch.
 * @returns {Promise<Record<string, Uint8Array<ArrayBuffer>>>}
 */
export async function guestParts(report) {
  const loading = GUEST_PARTS.map(async (name) => {
    const bytes = await guestPart(name, name === "extras" ? report : () => {});
    return [name, new Uint8Array(bytes)];
  });
  return Object.fromEntries(await Promise.all(loading));
}
