// For `showbot studio --build`: runs a Python file in Pyodide, with two folders as /pyodide and /packages.

import { readFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";

// Left to itself, Node would print all of Pyodide's one long line.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [script, pyodideFolder, packagesFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/pyodide", pyodideFolder);
pyodide.mountNodeFS("/packages", packagesFolder);
pyodide.runPython(readFileSync(script, "utf8"));
