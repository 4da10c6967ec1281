// Keeps Python's memory as it is once Palmtop is imported, so that a return visit skips that work.
//
// A snapshot is taken before any app or record is read, so it holds nothing of the user's.

import { config, pageName } from "./config.js";

const SNAPSHOT_CACHE = `${pageName} snapshot`;
const SNAPSHOT_KEY = "snapshot";
// Pyodide sets itself up to suit the browser, so an updated browser needs a new snapshot too.
const SNAPSHOT_MAKER = encodeURI(`${config.version} ${navigator.userAgent}`);
const BLOCK_SIZE = 2 ** 18;
const ROOM_LEFT_FOR_RECORDS = 2 ** 27;

/** The one file has no site to keep it on, and plain http has neither of the other two. */
export const canKeepSnapshot =
  config.serviceWorker !== null && "caches" in globalThis && Boolean(navigator.storage?.estimate);

let usesSnapshot = false;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} offset
 */
function blockAt(bytes, offset) {
  return bytes.subarray(offset, offset + BLOCK_SIZE);
}

export async function readSnapshot() {
  if (!canKeepSnapshot) return undefined;
  const kept = await caches.match(SNAPSHOT_KEY, { cacheName: SNAPSHOT_CACHE });
  if (kept?.headers.get("Palmtop-Maker") !== SNAPSHOT_MAKER) return undefined;
  /** @type {{ size: number, offsets: number[] }} */
  const { size, offsets } = JSON.parse(kept.headers.get("Palmtop-Blocks") ?? "");
  const [snapshot, blocks] = [new Uint8Array(size), new Uint8Array(await kept.arrayBuffer())];
  offsets.forEach((offset, index) => {
    snapshot.set(blockAt(blocks, index * BLOCK_SIZE), offset);
  });
  usesSnapshot = true;
  return snapshot;
}

/**
 * Nearly half of the memory is blank, and is left out, since it would be slow to read.
 * @param {Uint8Array<ArrayBuffer>} snapshot
 */
export async function keepSnapshot(snapshot) {
  await caches.delete(SNAPSHOT_CACHE); // An older one is of no use, and takes room.
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage - snapshot.length < ROOM_LEFT_FOR_RECORDS) return;
  const size = snapshot.length;
  const offsets = [];
  for (let offset = 0; offset < size; offset += BLOCK_SIZE) {
    if (blockAt(snapshot, offset).some(Boolean)) offsets.push(offset);
  }
  const blocks = new Blob(offsets.map((offset) => blockAt(snapshot, offset)));
  const headers = {
    "Palmtop-Maker": SNAPSHOT_MAKER,
    "Palmtop-Blocks": JSON.stringify({ size, offsets }),
  };
  await (await caches.open(SNAPSHOT_CACHE)).put(SNAPSHOT_KEY, new Response(blocks, { headers }));
}

/** After a failure, which the snapshot may have caused. Gives whether one was in use. */
export async function dropSnapshot() {
  return usesSnapshot && caches.delete(SNAPSHOT_CACHE).catch(() => false);
}
