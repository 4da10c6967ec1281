// Gamepads. A browser has no events for their buttons, so they are read before each frame, but
// only while one is connected and the page has the focus.

import { send } from "./device.js";

// The standard layout of the W3C's Gamepad API, by the names of `runtime/case/gamepad.py`.
const STANDARD_BUTTONS = [
  ...["a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"],
  ...["back", "start", "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright"],
];
const STICK_STEPS = 10; // So that the noise of a stick at rest does not wake Python.

/** @param {Gamepad} gamepad */
function stateOf({ buttons, axes }) {
  const stick = [0, 1].map((axis) => Math.trunc((axes[axis] ?? 0) * STICK_STEPS) / STICK_STEPS);
  return [STANDARD_BUTTONS.filter((_name, index) => buttons[index]?.pressed), ...stick];
}

export function listenToGamepads() {
  /** @type {Map<number, string>} What Python last heard of each gamepad, by its index. */
  const told = new Map();
  let request = 0;

  function read() {
    cancelAnimationFrame(request);
    const isInFront = document.hasFocus() && !document.querySelector("dialog[open]");
    /** @type {Map<number, unknown[]>} */
    const states = new Map([...told.keys()].map((index) => [index, [[], 0, 0]]));
    for (const gamepad of isInFront ? navigator.getGamepads() : []) {
      // In any other layout, a pedal at rest might look like a stick that is pushed.
      if (!gamepad?.connected || gamepad.mapping !== "standard") continue;
      states.set(gamepad.index, stateOf(gamepad));
      cancelAnimationFrame(request);
      request = requestAnimationFrame(read);
    }
    for (const [index, state] of states) {
      if (told.get(index) !== String(state)) send("gamepad", index, ...state);
      told.set(index, String(state));
    }
  }

  // Only a page that may use gamepads hears of one. On any other, `getGamepads` would throw.
  addEventListener("gamepadconnected", () => {
    addEventListener("focus", read);
    addEventListener("close", read, { capture: true });
    read();
  });
}
