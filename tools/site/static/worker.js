// Python, away from the page, so that the page can stop it.
import { loadPyodide } from "../python/pyodide.mjs";

const folder = new URL("../python/", import.meta.url);
const plainFetch = fetch;
const giveUp = (error) => new Promise(() => reportError(error)); // the page hears of it, and ends this worker

async function download(address) {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// The build has gzipped Python's largest file. Pyodide would wait for ever on one that failed to arrive.
globalThis.fetch = async (address) => {
  if (!String(address).endsWith(".wasm")) return download(address).catch(giveUp);
  const unpacked = await download(`${address}.packed`)
    .then(({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
    .catch(giveUp);
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
};

async function start() {
  const packages = download(new URL("packages.zip", folder)).then((response) => response.arrayBuffer());
  const [python, archive] = await Promise.all([loadPyodide({ indexURL: folder.href }), packages]);
  python.unpackArchive(archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  return python.pyimport("runner");
}

start().then((runner) => {
  onmessage = ({ data: { name, variable, earlier, code } }) => postMessage(JSON.parse(runner.run(name, variable, earlier, code)));
  postMessage("ready");
}, giveUp);
