// The key that pairs this browser with `palmtop serve --sync`, its WebSocket, and the sync button.
//
// The key is kept as a hint and never given to Python, so no backup, recording or app can hold it.

import { separate } from "../../pyodide/start.js";
import { config, find } from "./config.js";
import { send } from "./device.js";
import { recall, remember } from "./identity.js";
import { say, showMessage } from "./messages.js";
import { readPart } from "./parts.js";
import { openSocket } from "./sockets.js";

const KEY_IN_LINK = /#([0-9a-f]{64})$/i;
const syncButton = find("#sync", HTMLElement);

let pairingKey = (config.sync && recall("key")) || "";
let isKeyNew = false;
let syncNote = "";
/** @type {ReturnType<typeof openSocket> | undefined} */
let syncSocket;
/** @type {any} `@noble/ciphers`, which a plain http page needs for lack of `crypto.subtle`. */
let cipher;

/** Its modules come in the order in which they import each other. */
export async function importCipher() {
  if (!config.sync) return;
  /** @type {Record<string, string>} */
  const urls = {};
  for (const [name, data] of separate(await readPart("cipher"))) {
    const code = new TextDecoder().decode(data);
    const linked = code.replace(/from '\.\/(\w+\.js)'/g, (_all, other) => `from '${urls[other]}'`);
    urls[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
  }
  cipher = await import(urls["salsa.js"]);
}

/** @param {Uint8Array} nonce */
function secretBox(nonce) {
  const key = Uint8Array.from(pairingKey.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
  return cipher.secretbox(key, nonce);
}

/**
 * A key that is kept already stays until the new one has worked, so a false link unpairs nothing.
 * @param {string} link
 */
function takeLink(link) {
  const key = link.trim().match(KEY_IN_LINK)?.[1].toLowerCase();
  if (!key) return showMessage("#note", say("notALink"));
  isKeyNew = key !== recall("key");
  pairingKey = key;
  if (!recall("key")) remember("key", key);
  send("sync_cancel");
  send("sync_now");
}

function labelSyncButton() {
  const last = pairingKey && recall("synced");
  let [label, title] = [say("sync"), say("sync")];
  if (last) {
    const [when, { lang }] = [new Date(last), document.documentElement];
    const isToday = when.toDateString() === new Date().toDateString();
    const day = when.toLocaleDateString(lang, { month: "numeric", day: "numeric" });
    label = isToday ? last.slice(11, 16) : day;
    title = say("lastSync", `${when.toLocaleDateString(lang)} ${last.slice(11, 16)}`);
  }
  if (syncButton.hasAttribute("data-failed")) title = `${title} ${say("syncFailed")}`;
  find("#sync span", HTMLElement).textContent = label;
  syncButton.title = syncButton.ariaLabel = title;
  find("#unpair", HTMLElement).hidden = !pairingKey;
}

export function syncIfPaired() {
  labelSyncButton();
  if (pairingKey && !document.hidden) send("sync_now");
}

/** Call it first of all, so that the key leaves the address bar at once. */
export function listenToPairing() {
  const readAddress = () => {
    const { hash, pathname, search } = location;
    if (!config.sync || !hash) return;
    history.replaceState(null, "", pathname + search);
    takeLink(hash);
  };
  readAddress();
  addEventListener("hashchange", readAddress);
  addEventListener("online", syncIfPaired);
  document.addEventListener("visibilitychange", syncIfPaired);
  new MutationObserver(labelSyncButton).observe(document.documentElement, { attributes: true });
  syncButton.onclick = () => send("sync_pressed", Boolean(pairingKey), Boolean(config.sync));
  find("#unpair", HTMLElement).onclick = () => {
    pairingKey = "";
    for (const hint of ["key", "synced"]) remember(hint, "");
    find("#note", HTMLElement).hidden = true;
    syncButton.removeAttribute("data-failed");
    labelSyncButton();
    send("unpaired");
  };
}

/**
 * The calls of `browser/page.py` that concern sync.
 * @type {Record<string, (...values: any[]) => unknown>}
 */
export const pairingCalls = {
  open_sync() {
    syncSocket?.close();
    syncSocket = openSocket(config.sync, (arrival) =>
      send(typeof arrival === "number" ? "sync_closed" : "sync_frame", arrival),
    );
  },
  send_sync: (frame) => syncSocket?.send(frame),
  close_sync: () => syncSocket?.close(),
  seal: (nonce, plain) => secretBox(nonce).seal(plain),
  unseal(nonce, sealed) {
    try {
      return secretBox(nonce).open(sealed);
    } catch {
      return undefined;
    }
  },
  last_sync: () => recall("synced") ?? "",
  show_synced(when) {
    const note = find("#note", HTMLElement);
    if (note.textContent === syncNote) note.hidden = true;
    if (isKeyNew) showMessage("#note", say("paired"));
    isKeyNew = false;
    remember("key", pairingKey);
    remember("synced", when);
    syncButton.removeAttribute("data-failed");
    labelSyncButton();
  },
  show_sync_failure(note) {
    syncNote = note || syncNote;
    if (note) showMessage("#note", note);
    syncButton.setAttribute("data-failed", "");
    labelSyncButton();
  },
  ask_for_link() {
    // A page on an iPhone's home screen has a storage of its own, which no scanned link reaches.
    setTimeout(() => {
      const link = prompt(say("enterLink"));
      if (link) takeLink(link);
    });
  },
};
