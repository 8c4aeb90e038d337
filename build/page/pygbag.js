// pygbag's loader counts no bytes and reports no failures, so the loading screen follows it from the outside.
{
  const ARCHIVE = "{{cookiecutter.archive}}.apk";
  const DOUBT_MS = 10000;
  let stage = ["runtime", 0.1];
  splash.progress(...stage);

  // The loader reads the query as its own arguments, and trackers add to it.
  try {
    history.replaceState(history.state, "", location.pathname + location.hash);
  } catch {
    // Some frames may not touch the history.
  }

  // The loader asks for the game only once Python runs. Asking now lets the two downloads overlap.
  fetch(ARCHIVE)
    .then((response) => (response.ok ? response.blob() : Promise.reject(new Error(`HTTP ${response.status}`))))
    .catch((error) => splash.fail(splash.text("download"), `${ARCHIVE}: ${error.message}`));

  new PerformanceObserver((finished) => {
    for (const { name } of finished.getEntries()) {
      if (name.endsWith(".wasm") && stage[0] === "runtime") stage = ["loading", 0.55];
      if (name.endsWith(".whl")) stage = ["starting", 0.9];
    }
    splash.progress(...stage);
  }).observe({ type: "resource" });

  // The loader survives some errors of its own, and would raise an alert box for each.
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => {
      event.stopImmediatePropagation();
      splash.doubt(DOUBT_MS, String(event.message || event.reason));
    });
  }
}
