// For `showbot studio --build`: runs a Python file in Pyodide under Node, with two folders as /pyodide and /packages.

async function run(script, pyodideFolder, packagesFolder) {
  const [{ readFileSync }, { pathToFileURL }] = await Promise.all([import("node:fs"), import("node:url")]);
  const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/pyodide", pyodideFolder);
  pyodide.mountNodeFS("/packages", packagesFolder);
  pyodide.runPython(readFileSync(script, "utf8"));
}

// Left to itself, Node would print all of Pyodide's one long line.
run(...process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
