// Reaches the studio's Python in a worker of this page, where Pyodide runs it.

const BROKEN = "The robot’s Python did not load, or it stopped. Check the network, and that the browser is up to date.";

export function open(receive, fail) {
  if (location.protocol === "file:") return fail("This page has to come from a web host, not from a folder.");
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = () => {
    worker.terminate();
    fail(BROKEN);
  };
  return (request) => worker.postMessage(request);
}
