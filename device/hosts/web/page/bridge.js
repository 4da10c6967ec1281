// What Python may ask of the page. `browser/page.py` says what each call means.

import { showCaseStates, showInk } from "./case.js";
import { readClipboard, writeClipboard } from "./clipboard.js";
import { config } from "./config.js";
import { screenshot, showFrame } from "./display.js";
import { decodePicture, download, pickFile } from "./files.js";
import { recall, remember } from "./hints.js";
import { setTyping } from "./keyboard.js";
import { fail, say, setLanguage, showNote } from "./messages.js";
import { showNodes } from "./nodes.js";
import { interruptEvery } from "./python.js";
import { openRelay } from "./relay.js";
import { playSamples } from "./sound.js";
import { OtherTabError, writeRows } from "./storage.js";

/** Settles once all that Python has asked to store is stored. */
export let lastWrite = Promise.resolve();

/** Safari deletes a site's data after a week without a visit, unless it grants this. */
async function askToKeepData() {
  if (recall("asked to keep data")) return;
  remember("asked to keep data", "yes");
  if (!(await navigator.storage?.persist?.())) showNote(say("mayDelete"));
}

/**
 * @param {any} pyodide
 * @param {Send} send
 */
export function makeBridge(pyodide, send) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return {
    show_frame: (/** @type {Lent<Uint8Array>} */ picture) => showFrame(picture.toJs()),
    show_nodes: (/** @type {string} */ json) => showNodes(JSON.parse(json)),
    show_case: (/** @type {Lent<string[]>} */ states) => showCaseStates(states.toJs()),
    show_ink: showInk,
    set_language: setLanguage,
    browser_languages: () => navigator.languages.join(" "),
    set_typing: setTyping,
    write_clipboard: writeClipboard,
    read_clipboard: () => void readClipboard(send),
    fail,

    wake_in(/** @type {number | undefined} */ seconds) {
      clearTimeout(timer);
      if (seconds !== undefined) timer = setTimeout(send, Math.ceil(seconds * 1000), "timer_ended");
    },
    seconds: () => performance.now() / 1000,
    local_seconds: () => Date.now() / 1000 - new Date().getTimezoneOffset() * 60,
    interrupt_every: (/** @type {number} */ seconds) => interruptEvery(pyodide, seconds),

    is_hidden: () => document.hidden,

    has_relay: () => config.relay !== null,
    open_relay: () => openRelay(send),

    play(/** @type {Lent<Uint8Array>} */ samples, /** @type {number} */ rate) {
      playSamples(new Int16Array(samples.toJs().buffer), rate);
    },

    write_rows(/** @type {number} */ number, /** @type {Lent<Row[]>} */ rows) {
      lastWrite = writeRows(rows.toJs()).then(
        () => {
          send("rows_written", number);
          askToKeepData();
        },
        (error) => {
          if (error instanceof OtherTabError) fail(say("movedAway"));
          else send("write_failed", String(error));
        },
      );
    },

    download: (/** @type {string} */ name, /** @type {Lent<Uint8Array<ArrayBuffer>>} */ data) => {
      download(name, data.toJs());
    },
    offer_recording(/** @type {string} */ name, /** @type {Lent<Uint8Array<ArrayBuffer>>} */ data) {
      const recording = data.toJs();
      showNote(say("appStopped"), {
        label: say("saveRecording"),
        action: () => download(name, recording),
      });
    },
    pick_file: (/** @type {string} */ suffix) => pickFile(send, "take_file", suffix),
    decode_picture(
      /** @type {string} */ key,
      /** @type {Lent<Uint8Array<ArrayBuffer>>} */ data,
      /** @type {number} */ fit,
    ) {
      decodePicture(data.toJs(), fit).then(
        ([width, rgba]) => send("picture_decoded", key, width, rgba),
        () => send("picture_decoded", key, 0, new Uint8Array()),
      );
    },

    async save_screenshot(/** @type {string} */ name, /** @type {number} */ scale) {
      const picture = await screenshot(scale);
      if (picture) download(name, picture);
    },
    toggle_full_screen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen?.().catch(console.warn);
    },
  };
}
