// The buttons that save and remove the offline copy.
import { ROOT, announceNewReleases, describe, ownRegistration, workers } from "./offline.js";

const panel = document.querySelector("#offline-copy");

// The panel has a message for each state, and shows the buttons that suit it.
function showState(state) {
  for (const part of panel.querySelectorAll("[data-states]")) part.hidden = !part.dataset.states.split(" ").includes(state);
}

// Resolves to false if the browser discards the worker.
function becomesActive(worker) {
  return new Promise((resolve) => {
    const check = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
    worker.addEventListener("statechange", check);
    check();
  });
}

async function followSaving(registration) {
  showState("saving");
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  showState(worker && (await becomesActive(worker)) ? "saved" : "failed");
}

async function save() {
  showState("saving");
  navigator.storage?.persist?.(); // asks the browser not to delete the copy when it needs space
  try {
    await (await ownRegistration())?.unregister(); // a worker that has lost its files would not fetch them again
    const registration = await workers.register(`${ROOT}service_worker.js`);
    announceNewReleases(registration);
    await followSaving(registration);
  } catch {
    showState("failed");
  }
}

async function remove() {
  await (await ownRegistration())?.unregister();
  for (const name of await caches.keys()) if (name.startsWith(`edumetrics ${ROOT} `)) await caches.delete(name);
  showState("unsaved");
}

async function showPresentState() {
  const registration = await ownRegistration();
  if (!workers) showState("impossible");
  else if (!registration) showState("unsaved");
  else if (!registration.active) followSaving(registration);
  else showState((await describe(registration.active)).isComplete ? "saved" : "unsaved");
}

panel.querySelector(".save").addEventListener("click", save);
panel.querySelector(".remove").addEventListener("click", remove);
workers?.addEventListener("message", ({ data }) => (panel.querySelector("progress").value = data.shareSaved));
showPresentState();
