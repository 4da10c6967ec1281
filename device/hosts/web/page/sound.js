// Plays the samples that Python makes.

const FULL_SCALE = 32768;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBufferSourceNode | undefined} */
let voice;

/** A browser allows sound only after a gesture, and takes that back in the background. */
export function resumeSoundOnGestures() {
  const resume = () => {
    try {
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(console.warn);
    } catch (error) {
      console.warn(error); // The device plays on in silence.
    }
  };
  for (const type of ["pointerdown", "pointerup", "touchend", "keydown", "click"]) {
    addEventListener(type, resume, { capture: true });
  }
}

/**
 * Cuts off the sound before.
 * @param {Int16Array} samples
 * @param {number} sampleRate
 */
export function playSamples(samples, sampleRate) {
  voice?.stop();
  voice = undefined;
  if (!audio || !samples.length) return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) channel[index] = samples[index] / FULL_SCALE;
  voice = audio.createBufferSource();
  voice.buffer = buffer;
  voice.connect(audio.destination);
  voice.start();
}
