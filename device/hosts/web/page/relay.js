// The WebSocket to the relay of `palmtop serve`. Python polls it at each tick.

import { config } from "./config.js";
import { hasFailed } from "./messages.js";

/**
 * @param {Send} send
 * @returns {object} What `browser/page.py` calls a `PageSocket`.
 */
export function openRelay(send) {
  const socket = new WebSocket(
    new URL(config.relay ?? "", location.href).href.replace(/^http/, "ws"),
  );
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const early = [];
  /** @type {(Uint8Array | number)[]} */
  const incoming = [];

  /** @param {Uint8Array | number} arrival */
  function deliver(arrival) {
    incoming.push(arrival);
    if (hasFailed()) socket.close();
    // A hidden tab's timers fire once a second or once a minute, but its messages are not delayed.
    else if (document.hidden) send("wake");
  }

  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const frame of early.splice(0)) socket.send(frame);
  };
  socket.onmessage = ({ data }) => deliver(new Uint8Array(data));
  socket.onclose = ({ code }) => deliver(code);
  return {
    send(/** @type {Lent<Uint8Array<ArrayBuffer>>} */ frame) {
      if (socket.readyState === WebSocket.CONNECTING) early.push(frame.toJs());
      else if (socket.readyState === WebSocket.OPEN) socket.send(frame.toJs());
    },
    unsent: () => socket.bufferedAmount,
    receive: () => incoming.shift(),
    close: () => socket.close(),
  };
}
