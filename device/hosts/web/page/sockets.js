// WebSockets to `palmtop serve`.

import { config } from "./config.js";
import { send } from "./device.js";
import { hasFailed } from "./messages.js";

/**
 * @param {string | null} address From the page.
 * @param {(arrival: Uint8Array | number) => void} deliver Gets each frame, and then the close code.
 */
export function openSocket(address, deliver) {
  const socket = new WebSocket(new URL(address ?? "", location.href).href.replace(/^http/, "ws"));
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const frame of early.splice(0)) socket.send(frame);
  };
  socket.onmessage = ({ data }) => (hasFailed() ? socket.close() : deliver(new Uint8Array(data)));
  socket.onclose = ({ code }) => deliver(code);
  return {
    send(/** @type {Uint8Array<ArrayBuffer>} */ frame) {
      if (socket.readyState === WebSocket.CONNECTING) early.push(frame);
      else if (socket.readyState === WebSocket.OPEN) socket.send(frame);
    },
    unsent: () => socket.bufferedAmount,
    close: () => Object.assign(socket, { onmessage: null, onclose: null }).close(),
  };
}

/** The `WebSocket` of `runtime/relay/link.py`, which polls it at each tick. */
export function openRelay() {
  /** @type {(Uint8Array | number)[]} */
  const incoming = [];
  const socket = openSocket(config.relay, (arrival) => {
    incoming.push(arrival);
    // A hidden tab's timers fire once a second or once a minute, but its messages are not delayed.
    if (document.hidden) send("wake");
  });
  return { ...socket, receive: () => incoming.shift() };
}
