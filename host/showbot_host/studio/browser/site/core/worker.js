// Runs the studio's Python in Pyodide. `showbot studio --build` fills the folder `runtime`.

import MpyCross from "../runtime/mpy-cross.js";
import createPyodideModule from "../runtime/pyodide.asm.js";
import { loadPyodide } from "../runtime/pyodide.js";

const RUNTIME = new URL("../runtime/", import.meta.url).href;

async function bytesOf(name) {
  const response = await fetch(RUNTIME + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

// The compiler's own wrapper is asynchronous, and Python cannot wait. With its code at hand, it runs at once.
function compileWith(compiler, fileName, source, ...options) {
  let result;
  MpyCross({
    arguments: [...options, "-s", fileName, "program.py"],
    inputFileContents: source,
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(compiler, imports)),
    callback(_status, code, _output, errors) {
      result = [code, errors.join("\n")];
    },
  });
  return result;
}

async function start() {
  // Streaming insists on a content type that some hosts do not send.
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  const [pyodide, packages, compiler] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME, createPyodideModule }),
    bytesOf("packages.zip"),
    bytesOf("mpy-cross.wasm").then(WebAssembly.compile),
  ]);
  pyodide.unpackArchive(packages, "zip");
  const studio = pyodide.pyimport("showbot_host.studio.in_browser").start(compileWith.bind(null, compiler));
  self.onmessage = (event) => postMessage(studio.exchange(event.data));
  postMessage(studio.greeting());
}

start().catch(reportError);
