// Files on their way out of the page and into it.

import { find } from "./config.js";
import { send } from "./device.js";
import { say, showMessage } from "./messages.js";

const HEAD_BYTES = 1024; // They tell an image, which may be larger than any other file.

/** @type {string | undefined} */
let lastDownload;

/** @param {File} file */
function saveFile(file) {
  if (lastDownload) URL.revokeObjectURL(lastDownload);
  lastDownload = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href: lastDownload, download: file.name }).click();
}

/**
 * The share sheet opens only just after a tap. If it is refused, a button gives it that tap.
 * @param {File} file
 */
function shareFile(file) {
  navigator.share({ files: [file] }).catch(({ name }) => {
    if (name === "AbortError") return; // The visitor closed it.
    const choices = { share: () => shareFile(file), download: () => saveFile(file), cancel() {} };
    showMessage("#question", say("fileReady", file.name), choices);
  });
}

/**
 * An app on an iPhone's home screen may be unable to download, so it shares the file instead.
 * @param {string} name
 * @param {BlobPart} data
 * @returns {boolean} Whether the file went to the downloads.
 */
export function download(name, data) {
  // With this type no browser shows the file as a page, or adds an ending to its name.
  const file = new File([data], name, { type: "application/octet-stream" });
  const isShared = Reflect.get(navigator, "standalone") && navigator.canShare?.({ files: [file] });
  if (isShared) shareFile(file);
  else saveFile(file);
  return !isShared;
}

/**
 * Reads no more of the file than Python will take, which is enough to show that it is too large.
 * @param {string} method
 * @param {File} file
 */
async function sendFile(method, file) {
  const read = async (size = 0) => new Uint8Array(await file.slice(0, size).arrayBuffer());
  try {
    const limit = Number(send("size_limit", file.name, await read(HEAD_BYTES)));
    send(method, file.name, await read(limit + 1));
  } catch (error) {
    console.warn(error);
    send("file_unreadable", file.name, say("fileRefused"));
  }
}

/**
 * The picker offers every file, because iOS greys out those whose ending it does not know.
 * @param {string} method
 */
export function pickFile(method) {
  const picker = find("#picker", HTMLInputElement);
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && sendFile(method, picker.files[0]);
  picker.click();
}

export function listenToDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) sendFile("open_file", file);
  });
}

/**
 * Gives the width and the RGBA pixels of a picture, scaled down to `fit` if that is not 0.
 * @param {BlobPart} data
 * @param {number} fit
 * @returns {Promise<[number, Uint8Array]>}
 */
export async function decodePicture(data, fit) {
  const picture = await createImageBitmap(new Blob([data]), { colorSpaceConversion: "none" });
  const scale = fit ? Math.min(1, fit / Math.max(picture.width, picture.height)) : 1;
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  return [width, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)];
}
