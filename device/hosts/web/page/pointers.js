// Fingers, the mouse, and a screen reader's activations.

import { layoutName, locate } from "./case.js";
import { find } from "./config.js";
import { send } from "./device.js";

const RIGHT_BUTTON = 2;
const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;
// The browser follows a real tap with a click, which must not count as a second tap.
const CLICK_FOLLOWS_WITHIN_MS = 500;

/** @param {Event} event */
function isOnTool({ target }) {
  return target instanceof Element && target.closest("button") !== null;
}

/**
 * When it happened, in the seconds of the page's clock. A busy page hears of it only later.
 * @param {Event} event
 */
function timeOf({ timeStamp }) {
  return timeStamp / 1000;
}

export function listenToPointers() {
  const surface = find("#surface", HTMLElement);
  /** @type {Set<number>} */
  const held = new Set();
  let liftedAt = -Infinity;

  surface.addEventListener("pointerdown", (event) => {
    if (isOnTool(event)) return;
    if (event.button === RIGHT_BUTTON) send("right_click");
    if (event.button !== 0) return;
    held.add(event.pointerId);
    send("pointer_down", event.pointerId, ...locate(event), layoutName, timeOf(event));
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!held.has(event.pointerId)) return;
    // A busy browser merges moves, and handwriting needs them all.
    const merged = event.getCoalescedEvents?.() ?? [];
    const moves = (merged.length ? merged : [event]).map((one) => [...locate(one), timeOf(one)]);
    send("pointer_move", event.pointerId, moves);
  });
  surface.addEventListener("pointerup", (event) => {
    liftedAt = event.timeStamp;
    if (held.delete(event.pointerId)) {
      send("pointer_up", event.pointerId, event.pointerType !== "mouse", timeOf(event));
    }
  });
  surface.addEventListener("pointercancel", (event) => {
    if (held.delete(event.pointerId)) send("blur");
  });

  surface.addEventListener("click", (event) => {
    const followsTap = event.detail > 0 && event.timeStamp - liftedAt < CLICK_FOLLOWS_WITHIN_MS;
    const element = /** @type {Element} */ (event.target).closest("#nodes *, #case-keys > *");
    if (followsTap || !element) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    // The pixel at the centre, which for an even size is the one after the middle.
    const centre = { clientX: left + width / 2 + 0.1, clientY: top + height / 2 + 0.1 };
    send("tap", ...locate(centre), layoutName);
  });

  surface.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return; // That is the browser's zoom.
      event.preventDefault();
      send("scroll", event.deltaY / (event.deltaMode ? LINES_PER_NOTCH : PIXELS_PER_NOTCH));
    },
    { passive: false },
  );

  // No zoom, selection, magnifier, pull to reload, context menu or change of focus.
  for (const type of ["touchstart", "touchend", "mousedown", "contextmenu"]) {
    /** @param {Event} event */
    const prevent = (event) => {
      if (event.cancelable && (type === "mousedown" || !isOnTool(event))) event.preventDefault();
    };
    surface.addEventListener(type, prevent, { passive: false });
  }
}
