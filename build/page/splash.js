// The loading screen and the error screen. They are part of the page, so they work when nothing else arrives,
// and they keep to older JavaScript, so that an old browser can be told why it will not do.
window.splash = (() => {
  const TEXTS = {{texts}};
  const LANGUAGE_KEY = "crownhead-page:language";
  const PATIENCE_MS = 30000;
  const part = (name) => document.getElementById(name ? `splash-${name}` : "splash");
  let texts, watchdog;
  let state = "loading"; // then "playing" or "failed"

  function speak(...tags) {
    const codes = Object.keys(TEXTS);
    const names = tags.filter(Boolean).flatMap((tag) => [tag.replace("-", "_"), tag.split(/[-_]/)[0]]);
    const code = names.map((name) => codes.find((known) => known.toLowerCase() === name.toLowerCase())).find(Boolean) || "en";
    texts = TEXTS[code];
    document.documentElement.lang = code.replace("_", "-");
  }

  // Storage may be blocked or full, and the loading screen can do without.
  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  // Hosts add scripts of their own, which may be blocked or out of reach.
  function isOurs(script) {
    if (script.tagName !== "SCRIPT") return false;
    const folders = [new URL("pyodide/", location).href, new URL("host.js?", location).href, (window.config || {}).cdn];
    return folders.some((folder) => folder && script.src.startsWith(folder));
  }

  // Safari got looking behind in a pattern with 16.4, the first version that runs Pyodide.
  function canRunPython() {
    try {
      return Boolean(new RegExp("(?<=a)") && WebAssembly.Exception);
    } catch {
      return false;
    }
  }

  function offerRetry(message, details) {
    part("message").textContent = message;
    part("retry").textContent = texts.retry;
    part("retry").hidden = false;
    part("details").hidden = !details;
    part("details").firstElementChild.textContent = texts.details;
    part("details").lastElementChild.textContent = details || "";
  }

  const splash = {
    text: (name) => texts[name],
    isShown: () => state !== "playing",
    hasFailed: () => state === "failed",

    setLanguage(code) {
      speak(code);
      stored((storage) => storage.setItem(LANGUAGE_KEY, code));
    },

    progress(stage, fraction) {
      if (state !== "loading") return;
      if (part("message").textContent !== texts[stage]) part("message").textContent = texts[stage];
      part("bar").firstElementChild.style.transform = `scaleX(${fraction})`;
      part("bar").setAttribute("aria-valuenow", Math.round(100 * fraction));
      part("retry").hidden = part("details").hidden = true;
      splash.doubt(PATIENCE_MS);
    },

    // Unless something happens first, offer a retry. Loading goes on meanwhile: the line may only be slow.
    doubt(milliseconds, details) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => state === "loading" && offerRetry(texts.slow, details), milliseconds);
    },

    finish() {
      if (state !== "loading") return;
      state = "playing";
      part().hidden = true;
    },

    // The first failure stays on show, since later ones tend to follow from it.
    fail(message, details) {
      if (state === "failed") return;
      state = "failed";
      delete document.body.dataset.scene;
      part().hidden = false;
      part("bar").hidden = true;
      part("message").setAttribute("role", "alert");
      offerRetry(message, details && String(details));
      part("retry").focus();
    },
  };

  speak(stored((storage) => storage.getItem(LANGUAGE_KEY)), ...navigator.languages);
  part("retry").onclick = () => location.reload();
  addEventListener("error", ({ target }) => state === "loading" && isOurs(target) && splash.fail(texts.download, target.src), true);
  splash.progress("loading", 0);
  if (!canRunPython()) splash.fail(texts.unsupported);
  return splash;
})();
