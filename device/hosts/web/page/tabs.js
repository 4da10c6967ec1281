// One tab at a time runs the device. Web Locks would do this, but plain http does not have them.

import { lastWrite } from "./bridge.js";
import { send } from "./device.js";
import { pageName } from "./identity.js";
import { fail, hasFailed, say } from "./messages.js";
import { letGuestSave } from "./sandbox.js";

const ANSWER_WITHIN_MS = 300;

const tabChannel = new BroadcastChannel(pageName);

/**
 * @param {string} question "anyone?", or "stop" to make the running tab save and stop.
 * @returns {Promise<boolean>} Whether another tab was running the device.
 */
function askOtherTabs(question) {
  return new Promise((resolve) => {
    tabChannel.onmessage = ({ data }) => data === "here" && resolve(true);
    tabChannel.postMessage(question);
    setTimeout(() => resolve(false), ANSWER_WITHIN_MS);
  });
}

/** @param {MessageEvent} question */
async function answerOtherTab({ data }) {
  if (hasFailed()) return;
  if (data === "stop") {
    tabChannel.onmessage = null;
    send("blur");
    await letGuestSave();
    await lastWrite;
    fail(say("movedAway"));
  }
  if (data !== "here") tabChannel.postMessage("here");
}

/** Returns once no other tab runs the device. */
export async function becomeTheRunningTab() {
  if (await askOtherTabs("anyone?")) {
    await new Promise((resolve) => fail(say("otherTab"), { useHere: () => resolve(null) }));
    document.body.dataset.state = "loading";
    await askOtherTabs("stop");
  }
  tabChannel.onmessage = answerOtherTab;
}
