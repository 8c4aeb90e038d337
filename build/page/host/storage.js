// localStorage. Even naming it throws where a browser blocks it.
const storageActions = {
  keys: (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)),
  read: (key) => localStorage.getItem(key),
  write: (key, text) => localStorage.setItem(key, text),
  delete: (key) => localStorage.removeItem(key),
};

let hasUnsaved = false; // the game may hold something that a reload would lose

commands.storage = (action, ...given) => {
  try {
    return { value: storageActions[action](...given) };
  } catch (error) {
    hasUnsaved = true;
    return { error: error.name === "QuotaExceededError" ? "full" : "blocked" };
  }
};

addEventListener("storage", ({ key }) => {
  const isOurs = key === null || key.startsWith(settings.prefix); // null when all was cleared
  if (isOurs && !loop.messages.some(([kind]) => kind === "stored")) tell("stored");
});
addEventListener("pageshow", ({ persisted }) => persisted && tell("stored")); // a frozen page hears of no changes

// Not before the first tap, since Firefox puts the question to the player.
let askedToPersist = false;
gestureListeners.push(() => {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
});
