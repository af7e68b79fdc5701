// Serves a saved copy of the course. A browser gets this worker only when the learner asks for that copy.
// offline.py puts RELEASE and FILES, which maps each file to its hash, above this line. So each release has its own worker.
const ROOT = self.registration.scope;
const PREFIX = `edumetrics ${ROOT} `; // other sites on this host share the list of caches
const CACHE = PREFIX + RELEASE;
const DOWNLOADS_AT_ONCE = 6;
const NOT_SAVED = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Not in your offline copy</title><p>This page is not in your offline copy of the course.
<a href="${ROOT}saving.html">Update or remove that copy</a>.</p></html>`;

// Chrome delays a change of worker while a page is fetching files. So the change is made on this page, which fetches none.
const SWITCH_TIME = 5000; // milliseconds. If the change takes longer, the page opens in the earlier release
const SWITCHING = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>edumetrics</title><p>Opening the new release…</p>
<script>
  const reload = () => location.reload();
  navigator.serviceWorker.oncontrollerchange = reload;
  navigator.serviceWorker.ready.then(({ waiting }) => (waiting ? waiting.postMessage("take over") : reload()));
  setTimeout(reload, ${SWITCH_TIME});
</script></html>`;
let latestSwitch = 0;

const htmlPage = (html, status) => new Response(html, { status, headers: { "Content-Type": "text/html" } });
const keyOf = (path) => `${ROOT}${path}?${encodeURIComponent(FILES[path])}`;

async function openPages() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(ROOT));
}

async function isComplete() {
  if (!(await caches.has(CACHE))) return false;
  return (await (await caches.open(CACHE)).keys()).length === Object.keys(FILES).length;
}

// The hash refuses a file that is cut short, or that belongs to another release. The browser's own cache is not
// used, because it may hold such a file.
async function download(path) {
  const response = await fetch(ROOT + path, { cache: "reload", integrity: FILES[path] });
  if (!response.ok) throw new Error(`${path} could not be downloaded.`);
  const body = await response.blob(); // a new response, because a page cannot be served from a redirected one
  return new Response(body, { headers: { "Content-Type": body.type } });
}

// A file is not downloaded again if an earlier release, or an earlier attempt, has saved it.
async function saveEveryFile() {
  const [cache, waiting] = [await caches.open(CACHE), Object.keys(FILES)];
  const total = waiting.length;
  async function saveFiles() {
    while (waiting.length) {
      const path = waiting.pop();
      await cache.put(keyOf(path), (await caches.match(keyOf(path))) ?? (await download(path)));
      for (const page of await openPages()) page.postMessage({ shareSaved: 1 - waiting.length / total });
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, saveFiles));
  if (!(await isComplete())) throw new Error("The copy was removed while it was being saved.");
}

async function takeOver() {
  await clients.claim();
  if (self.registration.installing || self.registration.waiting) return; // an even newer release needs its cache
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

async function savedFile(path, request) {
  return (await caches.match(keyOf(path), { cacheName: CACHE })) ?? fetch(request);
}

// A page that only a newer release has must not run with this release's scripts.
async function unknownPage(request) {
  return (await isComplete()) ? htmlPage(NOT_SAVED, 404) : fetch(request);
}

// If saving fails, the browser discards this worker, and the earlier release stays in use.
addEventListener("install", (event) => event.waitUntil(saveEveryFile()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const asked = request.url.slice(ROOT.length).replace(/[?#].*/, "") || "index.html";
  const path = [asked, `${asked}.html`].find((each) => Object.hasOwn(FILES, each));
  const isPage = /^(embed\/)?[^/]+\.html$/.test(path ?? asked);
  if (isPage && request.mode === "navigate" && self.registration.waiting && Date.now() - latestSwitch > 2 * SWITCH_TIME) {
    latestSwitch = Date.now();
    event.respondWith(htmlPage(SWITCHING, 200));
  } else if (path) event.respondWith(savedFile(path, request));
  else if (isPage) event.respondWith(unknownPage(request));
});

async function answer({ data, ports }) {
  if (data === "describe") ports[0].postMessage({ release: RELEASE, isComplete: await isComplete() });
  if (data === "take over") skipWaiting();
}

addEventListener("message", (event) => event.waitUntil(answer(event)));
