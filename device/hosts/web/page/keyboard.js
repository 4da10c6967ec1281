// Keys, and text. Text goes through a hidden field, where the system can compose and correct it.

import { find } from "./config.js";
import { send } from "./device.js";

const typing = find("#typing", HTMLTextAreaElement);
// The field lacks the text before the cursor, so a phone would take any place for a sentence's start.
typing.setAttribute("autocapitalize", "none");

/**
 * Starts the hidden field afresh.
 * @param {string} mode "off", "keys", or "phone" to raise the phone's own keyboard as well.
 * @param {string} text
 */
export function setTyping(mode, text) {
  const inputMode = mode === "phone" ? "text" : "none";
  // A phone raises or lowers its keyboard only as a field gets the focus.
  if (mode === "off" || typing.inputMode !== inputMode) typing.blur();
  typing.inputMode = inputMode;
  typing.hidden = mode === "off";
  typing.value = text;
  typing.focus({ preventScroll: true });
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { target, code, key } = event;
    if (event.isComposing || (target instanceof Element && target.closest("button, dialog")))
      return;
    typing.focus({ preventScroll: true });
    const modifiers = ["Control", "Meta", "Alt", "AltGraph"].filter((name) =>
      event.getModifierState(name),
    );
    if (send("key_down", code, key, modifiers, event.repeat)) event.preventDefault();
  });
  addEventListener("keyup", ({ code, key }) => send("key_up", code, key));
  typing.addEventListener("input", (event) => {
    // Safari ends a composition with events whose `isComposing` is false.
    const isComposing = event instanceof InputEvent && event.inputType.includes("Composition");
    send("edit_text", typing.value, isComposing);
  });
}
