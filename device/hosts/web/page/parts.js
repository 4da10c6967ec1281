// Fetches and unpacks the large parts of the page: Python, its libraries and Palmtop.

import { config, find } from "./config.js";
import { fail, say } from "./messages.js";

const progress = find("#progress", HTMLProgressElement);
// Starting Python takes the rest.
const SHARE_OF_PROGRESS = 0.6;
const PROGRESS_STEP = 0.04;
let shareDone = 0;
const totalSize = Object.values(config.parts)
  .filter(({ atStart }) => atStart)
  .reduce((sum, { size }) => sum + size, 0);

/** @param {number} share */
export function addProgress(share) {
  shareDone += share;
  // Each change repaints a large picture, which holds the unpacking up.
  if (shareDone - progress.value >= PROGRESS_STEP) progress.value = shareDone;
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function damaged(cause) {
  fail(say("cutShort"));
  throw new Error("A part is missing or damaged.", { cause });
}

/**
 * It waits only for this part of the file, which is whole once something follows it.
 * @param {string} name
 * @param {(name: string) => never} onMissing
 */
export async function embeddedUrl(name, onMissing) {
  const element = () => document.getElementById(`part-${name}`);
  while (document.readyState === "loading" && !element()?.nextSibling) {
    await new Promise((resolve) => {
      addEventListener("DOMContentLoaded", resolve);
      new MutationObserver((_changes, observer) => resolve(observer.disconnect())).observe(
        document.body,
        { childList: true },
      );
    });
  }
  return `data:application/gzip;base64,${(element() ?? onMissing(name)).textContent}`;
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count Hears of each piece of its body.
 */
export function counted({ body }, count) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter));
}

/** @param {Response} packed */
export function gunzip({ body }) {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * A part's bytes, which are unpacked as they arrive.
 * @param {string} name
 */
export async function openPart(name, type = "application/octet-stream") {
  const { url, size } = config.parts[name];
  const count = (/** @type {number} */ bytes) =>
    addProgress((SHARE_OF_PROGRESS * bytes) / totalSize);
  // Reading the cache directly would be a little quicker, but Chromium then keeps no compiled code.
  const response = await fetch(url ?? (await embeddedUrl(name, damaged))).catch(Response.error);
  if (!response.ok && url && location.protocol === "file:") fail(say("needsServer"));
  if (!response.ok) damaged(name);
  if (response.headers.has("Palmtop-Unpacked")) {
    count(size);
    return response; // It comes from the service worker.
  }
  const bytes = await gunzip(counted(response, count)).catch(damaged);
  return new Response(bytes, { headers: { "Content-Type": type } });
}

/** @param {string} name */
export async function readPart(name) {
  return new Uint8Array(await (await openPart(name)).arrayBuffer());
}
