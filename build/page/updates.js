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
const SCOPE = new URL("./", location).href;
const isOurs = (worker) => worker?.scriptURL === `${SCOPE}service-worker.js`;
let onRegistered;
const registered = new Promise((resolve) => (onRegistered = resolve));

// itch.io gives each upload a new number in its path, and the old path is never visited again.
async function dropEarlierUploads() {
  const unnumbered = (scope) => scope.replace(/\/\d{4,}(-\d+)?\//g, "//");
  for (const name of await caches.keys()) {
    const scope = name.replace(/^crownhead /, "");
    if (scope === name || scope === SCOPE || unnumbered(scope) !== unnumbered(SCOPE)) continue;
    const earlier = await workers.getRegistration(scope);
    if (earlier?.scope === scope) await earlier.unregister();
    await caches.delete(name);
  }
}

const keepOfflineCopy = () =>
  workers?.register("service-worker.js", { updateViaCache: "none" }).then(onRegistered).then(dropEarlierUploads).catch(() => {});

async function watchForReleases() {
  if (!workers) return;
  const whenUndisturbed = (action) => {
    if (splash.isShown() || host.isAtRest()) action();
    else setTimeout(whenUndisturbed, CHECK_MS, action);
  };

  // Another tab may let a release in. This one has all its files in memory, and plays on until it is at rest.
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (isOurs(controller)) whenUndisturbed(() => location.reload());
    controller = workers.controller;
  });

  // Until ours is in, another app's worker may hold the page from further up.
  const registration = await (isOurs(controller) ? workers.ready : registered);
  if (!registration) return; // a blocker has answered in the browser's place
  const letIn = () => registration.waiting && whenUndisturbed(() => registration.waiting?.postMessage("take over"));
  const follow = () => registration.installing?.addEventListener("statechange", letIn);
  registration.addEventListener("updatefound", follow);
  follow();
  letIn();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
