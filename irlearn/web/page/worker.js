// Python, off the page's thread. It says when it is ready, then answers each request in turn.

import { PYODIDE } from "./course.js";

async function fetchPackages() {
  const response = await fetch(new URL("packages.bin", import.meta.url));
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// The archive that runtime.py writes.
function unpack(archive, FS) {
  let at = archive.indexOf(10) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(archive.subarray(0, at))))) {
    const path = `/packages/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start() {
  const loader = new URL(PYODIDE, import.meta.url).href;
  const starting = import(loader).then(({ loadPyodide }) => loadPyodide({ indexURL: new URL(".", loader).href }));
  const [pyodide, archive] = await Promise.all([starting, fetchPackages()]);
  unpack(archive, pyodide.FS);
  return pyodide.runPython(`
import sys
sys.path.insert(0, "/packages")
from irlearn.web.session import reply
reply`);
}

const broken = (error) => postMessage(JSON.stringify({ broken: `${error?.message ?? error}`.trim().split("\n").at(-1) }));

// When Pyodide cannot fetch one of its own files, it only logs that, and waits for ever.
const plainFetch = fetch;
self.fetch = async (address, options) => {
  const name = `${address}`.split("/").at(-1);
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  broken(`${name} could not be fetched${response ? ` (HTTP ${response.status})` : ""}`);
  return new Promise(() => {});
};

start().then((call) => {
  self.fetch = plainFetch;
  onmessage = ({ data }) => {
    try {
      postMessage(call(data));
    } catch (error) {
      broken(error);
    }
  };
  postMessage("{}");
}, broken);
