// The offline copy. A new release waits in its service worker until the player is in the middle of nothing.
const CHECK_MS = 500;

// A host's iframe may be denied a worker; the game then simply needs the network.
const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
})();
const keepOfflineCopy = () => workers?.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});

async function watchForReleases() {
  if (!workers) return;
  const whenUndisturbed = (action) => {
    if (splash.isShown() || host.isAtRest()) action();
    else setTimeout(whenUndisturbed, CHECK_MS, action);
  };

  // Another tab may let a release in. This one has all its files in memory, and plays on until it is at rest.
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) whenUndisturbed(() => location.reload());
    controller = workers.controller;
  });

  const registration = await workers.ready;
  const letIn = () => registration.waiting && whenUndisturbed(() => registration.waiting?.postMessage("take over"));
  const follow = () => registration.installing?.addEventListener("statechange", letIn);
  registration.addEventListener("updatefound", follow);
  follow();
  letIn();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
