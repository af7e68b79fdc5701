// Runs precompile.py in the site's own Python, because bytecode works only in the version that made it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
try {
  const python = await loadPyodide({ indexURL: folder });
  python.mountNodeFS("/site", folder);
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message); // left alone, Node.js would also print a line of Pyodide that is a megabyte long
  process.exit(1);
}
