// The sandbox for other people's apps: a worker in a frame that has no origin, and may reach nothing.
//
// An app could change all of the worker's code, so each message from it is checked here.

import { config } from "./config.js";
import { send } from "./device.js";
import { guestParts } from "./guest-parts.js";
import { hasFailed, say } from "./messages.js";

const SAVE_WITHIN_MS = 150;

/** @type {HTMLIFrameElement | undefined} */
let guestFrame;

/** An app in the sandbox saves a moment after it loses the focus. */
export async function letGuestSave() {
  if (guestFrame?.isConnected) await new Promise((go) => setTimeout(go, SAVE_WITHIN_MS));
}

/**
 * @param {MessagePort} port The worker gets this.
 * @param {() => void} onFailure
 */
function addFrame(port, onFailure) {
  const frame = document.createElement("iframe");
  const alarm = new MessageChannel();
  alarm.port1.onmessage = onFailure;
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.srcdoc = config.guest.frame;
  const start = () =>
    frame.contentWindow?.postMessage(config.guest.worker, "*", [port, alarm.port2]);
  frame.addEventListener("load", start, { once: true });
  return document.body.appendChild(frame);
}

/**
 * The `PageGuest` of `browser/page.py`.
 * @param {number} longest The most bytes that a message may have.
 */
export function openGuest(longest) {
  const { port1: port, port2 } = new MessageChannel();
  /** @type {Uint8Array | string | undefined} A message, or else why no more will come. */
  let arrival;
  let isDue = true; // The first message says that it is ready.
  let hasStarted = false;
  let percent = 100;

  guestFrame?.remove();
  const frame = addFrame(port2, () => hasStarted || end(say("sandboxFailed")));
  guestFrame = frame;

  /** @param {string} cause */
  function end(cause) {
    if (frame.isConnected) arrival = cause;
    port.onmessage = null;
    port.close();
    frame.remove();
  }

  /** @param {unknown} data */
  function objectionTo(data) {
    if (data === "full") return "Its temporary files took too much memory.";
    if (!(data instanceof Uint8Array)) {
      return hasStarted ? "Its Python has ended." : say("sandboxFailed");
    }
    if (data.buffer.byteLength > longest) return `It sent more than ${longest >> 20} MB at once.`;
    return isDue ? undefined : "It sent more than it was asked for.";
  }

  port.onmessage = ({ data }) => {
    const objection = hasFailed() ? say("stopped") : objectionTo(data);
    if (objection) end(objection);
    else [arrival, isDue, hasStarted] = [data, false, true];
    // A hidden tab's timers are slow, and the app may have just saved.
    if (document.hidden) send("wake");
  };
  guestParts((fetched) => {
    percent = fetched;
  }).then(
    (parts) => {
      percent = 100;
      const buffers = Object.values(parts).map(({ buffer }) => buffer);
      port.postMessage(parts, buffers);
    },
    (error) => end(error.message),
  );
  return {
    progress: () => percent,
    send(/** @type {Uint8Array} */ message) {
      isDue = true;
      port.postMessage(message);
    },
    receive() {
      const taken = arrival;
      if (frame.isConnected) arrival = undefined;
      return taken;
    },
    close: () => end("It was closed."),
  };
}
