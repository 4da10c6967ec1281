// Shows the case at once, starts Python, and joins the two.

import { makeBridge } from "./bridge.js";
import { setUpCase } from "./case.js";
import { listenToClipboard } from "./clipboard.js";
import { find } from "./config.js";
import { attachDevice, send } from "./device.js";
import { rememberFrame, showLastFrame } from "./display.js";
import { listenToDrops, pickFile } from "./files.js";
import { listenToGamepads } from "./gamepads.js";
import { keepName } from "./identity.js";
import { askToKeepData, keepForOffline, offerEarlierData } from "./keeping.js";
import { listenToKeys } from "./keyboard.js";
import { failWith, hasFailed, setLanguage } from "./messages.js";
import { importCipher, listenToPairing, syncIfPaired } from "./pairing.js";
import { listenToPointers } from "./pointers.js";
import { startPython } from "./python.js";
import { resumeSoundOnGestures } from "./sound.js";
import { readRows, stopIfRetired, storageFault, withTimeout, writeRows } from "./storage.js";
import { becomeTheRunningTab } from "./tabs.js";

const STARTUP_MODULE = "device.hosts.web.browser.startup";

/** A write of nothing tells whether another tab has taken over, even where hints cannot be kept. */
function checkStorage() {
  if (document.hidden) return;
  writeRows([]).catch(console.warn);
  askToKeepData();
}

function listen() {
  listenToPointers();
  listenToKeys();
  listenToGamepads();
  listenToClipboard();
  listenToDrops();
  resumeSoundOnGestures();
  const lookAway = () => {
    rememberFrame();
    send("blur");
  };
  const lookBack = () => send(document.querySelector("dialog[open]") ? "wake" : "focus");
  addEventListener("focus", lookBack);
  addEventListener("close", lookBack, { capture: true });
  addEventListener("blur", lookAway);
  addEventListener("pagehide", lookAway);
  document.addEventListener("visibilitychange", () => (document.hidden ? lookAway() : lookBack()));
  find("#backup", HTMLElement).onclick = () => {
    send("back_up");
    lookBack();
  };
  find("#syncFile", HTMLElement).onclick = () => send("give_sync_file");
  find("#open", HTMLElement).onclick = () => pickFile("open_file");
  find("#about", HTMLElement).onclick = () => {
    send("blur");
    find("#licences", HTMLDialogElement).showModal();
  };
}

async function main() {
  document.body.dataset.started = "";
  listenToPairing();
  keepName();
  setUpCase();
  setLanguage();
  showLastFrame();
  listen();
  const isRunningTab = becomeTheRunningTab();
  const reading = isRunningTab.then(readRows).catch(storageFault);
  const [pyodide] = await Promise.all([startPython(), isRunningTab, importCipher()]);
  const collector = pyodide.pyimport("gc");
  collector.disable(); // A start makes many objects and next to no garbage.
  const { start } = pyodide.pyimport(STARTUP_MODULE);
  // The time limit starts only now, because nothing can answer while Python is starting.
  const rows = await withTimeout(reading);
  const query = new Map(new URLSearchParams(location.search));
  const { handle } = start(...[makeBridge(pyodide), rows, query].map((x) => pyodide.toPy(x)));
  collector.freeze(); // No later collection need look through what is loaded for good.
  collector.enable();
  attachDevice(pyodide, handle);
  send(document.hidden ? "blur" : "wake");
  if (hasFailed()) return;
  document.body.dataset.state = "ready";
  syncIfPaired();
  keepForOffline().catch(console.warn);
  if (typeof rows === "string") return;
  addEventListener("storage", stopIfRetired);
  addEventListener("appinstalled", askToKeepData);
  document.addEventListener("visibilitychange", checkStorage);
  if (rows.length) askToKeepData();
  offerEarlierData(!rows.length).catch(console.warn);
}

if (!hasFailed()) main().catch(failWith);
