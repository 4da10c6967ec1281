// Asks the browser to keep the page and its data, and helps a visitor whose data is elsewhere.

import { config } from "./config.js";
import { pickFile } from "./files.js";
import { keepName, otherPages, recall, remember } from "./identity.js";
import { say, showMessage, showNoteOnce } from "./messages.js";
import { hasRecordsOf } from "./storage.js";

/** Chrome refuses until the site has been used for a while, or is installed. So ask repeatedly. */
export async function askToKeepData() {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  if (!isKept) showNoteOnce("mayDelete");
}

export async function keepForOffline() {
  if (!config.serviceWorker || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register(config.serviceWorker);
  await navigator.serviceWorker.ready;
  showNoteOnce("worksOffline");
}

/**
 * Asks at every start of a page that began with no data, until the visitor has answered.
 * @param {boolean} isEmpty
 */
export async function offerEarlierData(isEmpty) {
  if (isEmpty) remember("began empty", "yes");
  if (!recall("began empty")) return;
  const settle = () => remember("began empty", "");
  // An export to a new folder has a new identity. Only the visitor can tell it from a stranger's.
  for (const { name, path } of await otherPages()) {
    if (!(await hasRecordsOf(name, config.apps).catch(() => false))) continue;
    const adopt = () => {
      keepName(name);
      remember("began empty", "", name);
      location.reload();
    };
    return showMessage("#question", say("foundData", path), { yes: adopt, no: settle });
  }
  if (!Reflect.get(navigator, "standalone")) return settle();
  // An iPhone gives an app on its home screen a storage of its own.
  const open = () => [settle(), pickFile("open_file")];
  showMessage("#question", say("startsEmpty"), { open, ok: settle });
}
