// Rows of bytes in IndexedDB.
//
// A tab never writes over rows that it has not read. As it reads them it signs the database, and
// marks the signature before its own as retired. A write under a retired signature fails.
// The signature is also a hint, which a tab can read with no wait before it takes any input.

import { pageName, recall, remember } from "./identity.js";
import { fail, say } from "./messages.js";

const FORMAT_VERSION = 1;
const TIMEOUT_MS = 10000;
const TRIES_WHEN_EMPTY = 4;
const PAUSE_BETWEEN_TRIES_MS = 250;

const signature = crypto.getRandomValues(new Uint32Array(4)).join();
/** @type {Promise<IDBDatabase> | undefined} */
let connection;
let isSignatureHinted = false;

export function stopIfRetired() {
  if (isSignatureHinted && (recall("tab") ?? signature) !== signature) fail(say("movedAway"));
}

/**
 * Why the storage failed, in words for the visitor.
 * @param {unknown} error
 */
export function storageFault(error) {
  console.warn(error);
  return say(Object(error).name === "QuotaExceededError" ? "storageFull" : "storageRefused");
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const request = indexedDB.open(pageName, FORMAT_VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("rows");
    request.result.createObjectStore("tab");
  };
  return resultOf(request);
}

/**
 * @param {(rows: IDBObjectStore, tab: IDBObjectStore) => void} work
 * @returns {Promise<void>}
 */
async function transact(work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(["rows", "tab"], "readwrite");
    work(transaction.objectStore("rows"), transaction.objectStore("tab"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The write was aborted."));
    });
  } catch (error) {
    connection = undefined; // A phone may have closed it in the background.
    throw error;
  }
}

async function readAndSign() {
  /** @type {Row[]} */
  let found = [];
  await transact((rows, tab) => {
    const [all, previous] = [rows.getAll(), tab.get("signature")];
    previous.onsuccess = () => {
      found = all.result;
      if (previous.result && previous.result !== signature) tab.put("retired", previous.result);
      tab.put(signature, "signature");
    };
  });
  remember("tab", signature);
  isSignatureHinted = recall("tab") === signature;
  return found;
}

/** @returns {Promise<Row[] | string>} The rows, or else why they cannot be read. */
export async function readRows() {
  for (let tries = 0; tries < TRIES_WHEN_EMPTY; tries++) {
    const rows = await readAndSign();
    if (rows.length || !recall("has rows")) return rows;
    await new Promise((wake) => setTimeout(wake, PAUSE_BETWEEN_TRIES_MS));
  }
  remember("has rows", ""); // If it is still empty at the next start, the rows are really gone.
  return say("storageEmpty");
}

/**
 * The rows, or else why they cannot be read. Safari has been known never to answer.
 * @param {Promise<Row[] | string>} reading
 * @returns {Promise<Row[] | string>}
 */
export function withTimeout(reading) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, TIMEOUT_MS, say("storageSilent"));
    reading.then(resolve).finally(() => clearTimeout(timer));
  });
}

/** @param {Row[]} changes */
export async function writeRows(changes) {
  try {
    await transact((rows, tab) => {
      tab.add("in use", signature); // This fails the whole transaction if it is retired.
      tab.delete(signature);
      for (const row of changes) {
        if (row[2]) rows.put(row, row[0]);
        else rows.delete(row[0]);
      }
      // It must need no more from this page. WebKit freezes a page that is being left, and an open
      // transaction would then keep the next page from reading.
      rows.transaction.commit();
    });
  } catch (error) {
    if (Object(error).name === "ConstraintError") fail(say("movedAway"));
    throw error;
  }
  if (changes.length && !recall("has rows")) remember("has rows", "yes");
}

/**
 * Whether another page's database has records of any of these apps.
 * @param {string} name
 * @param {string[]} apps
 */
export async function hasRecordsOf(name, apps) {
  const database = await resultOf(indexedDB.open(name));
  try {
    const keys = await resultOf(database.transaction("rows").objectStore("rows").getAllKeys());
    return /** @type {string[][]} */ (keys).some(
      ([table, owner]) => table === "records" && apps.includes(owner),
    );
  } finally {
    database.close();
  }
}
