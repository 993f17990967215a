// Runs precompile.py in Pyodide: node precompile.mjs PYODIDE PACKAGES OUT

import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node.js would print the whole of Pyodide's source with an error.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [home, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/packages", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(`
import importlib, pathlib
importlib.invalidate_caches()
from irlearn.web.precompile import precompile
precompile(pathlib.Path("/packages"), pathlib.Path("/out/python_stdlib.zip"))
`);
