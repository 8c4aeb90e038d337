// SDL makes its own audio context. Browsers let it start only during a gesture, and it costs battery while it runs.
const SILENCE_MS = 20000; // longer than any wait for the computer's move, which then has its sound

const audioContexts = [];
let silenceTimer = 0;

function setSound(on) {
  for (const context of audioContexts) {
    if (context.state !== "closed") (on ? context.resume() : context.suspend()).catch(() => {});
  }
}

function keepSoundAwake() {
  if (audioContexts.some((context) => context.state !== "running")) setSound(true);
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(setSound, SILENCE_MS, false);
}

if (window.AudioContext) {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      audioContexts.push(this);
    }
  };
}

gestureListeners.push(keepSoundAwake);
document.addEventListener("visibilitychange", () => (document.hidden ? setSound(false) : keepSoundAwake()));
