// What the page says outside the display. The words come from `wording.py`.

import { config, find } from "./config.js";
import { recall, remember } from "./hints.js";

let language = "en";

/** @param {string} name */
export function say(name) {
  return config.wording[language]?.[name] ?? name;
}

/** The language of the words that show before the device has started. */
function likelyLanguage() {
  const wanted = navigator.languages.map((tag) => tag.replace(/-.*/, ""));
  return recall("language") ?? wanted.find((code) => code in config.wording) ?? "en";
}

export function setLanguage(code = likelyLanguage()) {
  remember("language", code);
  document.documentElement.lang = code.replace("_", "-");
  language = code in config.wording ? code : "en";
  for (const name of ["backup", "open"]) find(`#${name}`, HTMLElement).textContent = say(name);
  for (const named of document.querySelectorAll("#about, #progress, #typing, #case-keys > *")) {
    named.setAttribute("aria-label", say(named.id));
  }
}

/**
 * @param {string} id
 * @param {string} text
 * @param {{ label: string, action: () => void }} [offer]
 */
function showMessage(id, text, offer) {
  const panel = find(id, HTMLElement);
  const button = find(`${id} button`, HTMLButtonElement);
  find(`${id} p`, HTMLElement).textContent = text;
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = () => {
    panel.hidden = true;
    offer?.action();
  };
  panel.hidden = false;
  for (const animation of panel.getAnimations()) animation.currentTime = 0;
  panel.onanimationend = () => {
    panel.hidden = true;
  };
}

/**
 * Shows a line for a few seconds, in nobody's way.
 * @param {string} text
 * @param {{ label: string, action: () => void }} [offer]
 */
export function showNote(text, offer) {
  showMessage("#note", text, offer);
}

export function hasFailed() {
  return document.body.dataset.state === "failed";
}

/**
 * Stops the page for good. Only the first cause is shown.
 * @param {string} cause
 */
export function fail(cause, label = say("reload"), action = () => location.reload()) {
  if (hasFailed()) return;
  document.body.dataset.state = "failed";
  find("#nodes", HTMLElement).replaceChildren();
  showMessage("#failure", cause, { label, action });
}

/** @param {unknown} error */
export function failWith(error) {
  console.error(error);
  // A Python error's message is its traceback, whose last line names the cause.
  const text = String(Object(error).message ?? error);
  fail(`${say("cannotRun")} ${text.trim().split("\n").pop()}`);
}
