// What Python may ask of the page. `browser/page.py` says what each call means.

import { showCaseStates, showInk } from "./case.js";
import { readClipboard, writeClipboard } from "./clipboard.js";
import { config } from "./config.js";
import { send } from "./device.js";
import { screenshot, showFrame } from "./display.js";
import { decodePicture, download, pickFile } from "./files.js";
import { askToKeepData } from "./keeping.js";
import { setTyping } from "./keyboard.js";
import { fail, say, setLanguage, showKept, showMessage } from "./messages.js";
import { announce, showNodes } from "./nodes.js";
import { pairingCalls } from "./pairing.js";
import { interruptEvery } from "./python.js";
import { openGuest } from "./sandbox.js";
import { openRelay } from "./sockets.js";
import { loopMusic, playSamples, setMusic } from "./sound.js";
import { storageFault, writeRows } from "./storage.js";

/** Settles once all that Python has asked to store is stored. */
export let lastWrite = Promise.resolve();

/** @param {any} pyodide */
export function makeBridge(pyodide) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let hasWritten = false;
  const toBytes = pyodide.runPython("lambda array: array.to_bytes()");

  /**
   * Python's lists and bytes are only lent for the length of a call, so each call gets copies.
   * @param {Record<string, (...values: any[]) => unknown>} calls
   */
  function forPython(calls) {
    for (const [name, call] of Object.entries(calls)) {
      calls[name] = (...values) => {
        const result = call(...values.map((value) => value?.toJs?.() ?? value));
        return result instanceof Uint8Array ? toBytes(result) : result;
      };
    }
    return calls;
  }

  return forPython({
    show_frame: showFrame,
    show_nodes: (json) => showNodes(JSON.parse(json)),
    announce,
    show_case: showCaseStates,
    show_ink: showInk,
    set_language: setLanguage,
    browser_languages: () => navigator.languages.join(" "),
    set_typing: setTyping,
    write_clipboard: writeClipboard,
    read_clipboard: () => void readClipboard(),
    fail,

    wake_in(seconds) {
      clearTimeout(timer);
      if (seconds !== undefined) timer = setTimeout(send, Math.ceil(seconds * 1000), "timer_ended");
    },
    seconds: () => performance.now() / 1000,
    local_seconds: () => Date.now() / 1000 - new Date().getTimezoneOffset() * 60,
    interrupt_every: (seconds) => interruptEvery(pyodide, seconds),
    is_hidden: () => document.hidden,

    has_relay: () => config.relay !== null,
    open_relay: () => forPython(openRelay()),
    ...pairingCalls,
    open_guest: (longest) => forPython(openGuest(longest)),

    play: (samples, rate) => playSamples(new Int16Array(samples.buffer), rate),
    set_music: (samples, rate) => setMusic(new Int16Array(samples.buffer), rate),
    loop_music: loopMusic,

    write_rows(number, rows) {
      lastWrite = writeRows(rows).then(
        () => {
          send("rows_written", number);
          if (!hasWritten) askToKeepData();
          hasWritten = true;
        },
        (error) => void send("write_failed", storageFault(error)),
      );
    },

    download,
    show_kept: (names) => showKept(names, (name) => send("download_kept", name)),
    offer_recording(name, data) {
      showMessage("#note", say("appStopped"), { saveRecording: () => download(name, data) });
    },
    pick_file: () => pickFile("take_file"),
    decode_picture(key, data, fit) {
      decodePicture(data, fit).then(
        ([width, rgba]) => send("picture_decoded", key, width, rgba),
        () => send("picture_decoded", key, 0, new Uint8Array()),
      );
    },
    save_screenshot: (name) => screenshot((png) => png && download(name, png)),
    toggle_full_screen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen?.().catch(console.warn);
    },
  });
}
