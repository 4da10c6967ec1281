// What the page says outside the display. The words come from `wording.py`.

import { find } from "./config.js";
import { recall, remember } from "./identity.js";

/** @type {Record<string, Record<string, string>>} */
const wording = JSON.parse(find("#wording", HTMLScriptElement).text);
const notesShown = new Set(); // For a browser that keeps no hints.
let language = "en";
let isFailureFinal = true;

/**
 * @param {string} name
 * @param {string} value It takes the place of the braces in the words.
 */
export function say(name, value = "") {
  return (wording[language][name] ?? name).replace(/\{\w+\}/, () => value);
}

/** The language of the words that show before the device has started. */
function likelyLanguage() {
  const wanted = navigator.languages.map((tag) => tag.replace(/-.*/, ""));
  return recall("language") ?? wanted.find((code) => code in wording) ?? "en";
}

export function setLanguage(code = likelyLanguage()) {
  remember("language", code);
  document.documentElement.lang = code.replace("_", "-");
  language = code in wording ? code : "en";
  const withText = "#backup, #open, #kept, #syncFile, #unpair, #pasteHere, #cancel";
  for (const labelled of document.querySelectorAll(withText)) {
    (labelled.querySelector("p") ?? labelled).textContent = say(labelled.id);
  }
  for (const named of document.querySelectorAll("#about, #progress, #typing, #case-keys > *")) {
    named.setAttribute("aria-label", say(named.id));
  }
}

/**
 * A note goes after a few seconds. A question stays until it is answered, and the device runs on.
 * @param {"#note" | "#question" | "#failure"} id
 * @param {string} text
 * @param {Choices} choices
 */
export function showMessage(id, text, choices = {}) {
  const panel = find(id, HTMLElement);
  const buttons = Object.entries(choices).map(([name, action]) =>
    line(say(name), () => {
      panel.hidden = true;
      action();
    }),
  );
  panel.replaceChildren(line(text), ...buttons);
  panel.hidden = false;
  for (const animation of panel.getAnimations()) animation.currentTime = 0;
  panel.onanimationend = () => {
    panel.hidden = true;
  };
}

/**
 * A button if it has something to do, and otherwise a paragraph.
 * @param {string} textContent
 * @param {() => void} [onclick]
 */
function line(textContent, onclick) {
  return Object.assign(document.createElement(onclick ? "button" : "p"), { textContent, onclick });
}

/**
 * Shows these words at one visit only, after any note that is showing.
 * @param {string} name
 */
export async function showNoteOnce(name) {
  const note = find("#note", HTMLElement);
  while (!note.hidden) {
    await new Promise((ended) => note.addEventListener("animationend", ended, { once: true }));
  }
  if (recall(`said ${name}`) || notesShown.has(name)) return;
  remember(`said ${name}`, "yes");
  notesShown.add(name);
  showMessage("#note", say(name));
}

/**
 * Lists the files that the device keeps in this browser, above the licences.
 * @param {string[]} names
 * @param {(name: string) => void} choose
 */
export function showKept(names, choose) {
  const list = find("#kept", HTMLElement);
  list.hidden = !names.length;
  list.replaceChildren(line(say("kept")), ...names.map((name) => line(name, () => choose(name))));
  list.onclick = () => find("#licences", HTMLDialogElement).close();
}

export function hasFailed() {
  return document.body.dataset.state === "failed";
}

/**
 * Stops the page. Only the first cause is shown, unless the visitor could have gone on from that.
 * @param {string} cause
 * @param {Choices} choices
 */
export function fail(cause, choices = { reload: () => location.reload() }) {
  if (hasFailed() && isFailureFinal) return;
  isFailureFinal = "reload" in choices;
  document.body.dataset.state = "failed";
  find("#nodes", HTMLElement).replaceChildren();
  find("#question", HTMLElement).hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showMessage("#failure", cause, choices);
}

/**
 * An exception means nothing to a visitor, so it goes to the console.
 * @param {unknown} error
 */
export function failWith(error) {
  console.error(error);
  const hasRun = document.body.dataset.state === "ready";
  fail(hasRun ? say("stopped") : `${say("cannotStart")} ${say("needsBrowser")}`);
}
