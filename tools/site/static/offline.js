// The page's side of the offline copy, which ../service_worker.js saves and serves. Every page runs this.
export const ROOT = new URL("..", import.meta.url).href;
export const workers = navigator.serviceWorker; // undefined without HTTPS, and in some private windows
const notice = document.querySelector("#new-release");

// Undefined unless the learner has asked for an offline copy.
export async function ownRegistration() {
  const registration = await workers?.getRegistration(ROOT).catch(() => undefined);
  return registration?.scope === ROOT ? registration : undefined;
}

// Resolves to the worker's `release`, and whether its copy `isComplete`.
export function describe(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("describe", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// A page of one release must not fetch the labs or the Python of another.
async function reloadIfOutdated() {
  if (workers.controller?.scriptURL !== `${ROOT}service_worker.js`) return;
  const { release, isComplete } = await describe(workers.controller);
  if (isComplete && release !== document.documentElement.dataset.release) location.reload();
}

export function announceNewReleases(registration) {
  const update = () => (notice.hidden = !(registration.waiting && registration.active));
  const watch = () => (registration.installing ?? registration.waiting)?.addEventListener("statechange", update);
  registration.addEventListener("updatefound", watch);
  notice.querySelector(".now").onclick = () => location.reload(); // the worker changes release when a page opens
  notice.querySelector(".later").onclick = () => (notice.hidden = true);
  watch();
  update();
}

workers?.addEventListener("controllerchange", reloadIfOutdated);
ownRegistration().then((registration) => {
  if (!registration) return;
  announceNewReleases(registration);
  registration.update().catch(() => {}); // it fails when there is no network
  addEventListener("pageshow", ({ persisted }) => persisted && reloadIfOutdated());
  reloadIfOutdated();
});
