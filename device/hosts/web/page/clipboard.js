// The system's clipboard. Over plain http there is no `navigator.clipboard`, only copy and paste events.

import { find } from "./config.js";
import { send } from "./device.js";

const dialog = find("#paste", HTMLDialogElement);
const pasteTarget = find("#paste textarea", HTMLTextAreaElement);

/** What the clipboard is known to hold, since the user has not left the page after copying it. */
let copiedHere = "";

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const source = document.createElement("textarea");
  Object.assign(source, { value: text, readOnly: true, className: "unseen" });
  document.body.append(source);
  source.select();
  document.execCommand("copy");
  source.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** @param {string} text */
export function writeClipboard(text) {
  copiedHere = text;
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => copyBySelecting(text));
  else copyBySelecting(text);
}

/** Where the browser will not hand the text over, the user is given a real field to paste into. */
export async function readClipboard() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text !== undefined || copiedHere) {
    send("pasted", text ?? copiedHere);
    return;
  }
  pasteTarget.value = "";
  send("blur");
  dialog.showModal();
}

export function listenToClipboard() {
  /** @param {string} text */
  const paste = (text) => {
    dialog.close();
    send("pasted", text);
  };
  addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  });
  // A phone's keyboard may offer the clipboard as a suggestion, which it then types.
  pasteTarget.addEventListener("input", () => paste(pasteTarget.value));
  for (const type of ["blur", "visibilitychange"]) {
    addEventListener(type, () => {
      copiedHere = "";
    });
  }
}
