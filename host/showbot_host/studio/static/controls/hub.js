// Connect a hub: sends it a program, and perhaps a lesson, then passes on all that it prints.

import { chooseHub, Hub } from "../core/bluetooth.js";
import { fromBase64, toBase64 } from "../core/bytes.js";
import { send } from "../core/connection.js";
import { on, state, update } from "../core/store.js";
import { enter, workOnScreen } from "../core/work.js";
import { byId, notify, setText } from "../dom.js";

const FAILED = "The link to the hub failed. Bring it nearer, switch it off and on, and connect again.";
const FIRST_WORDS_MS = 30_000; // A program may first spend ten seconds looking for its remote.
let hub;
let isSending = false;

function report() {
  const phase = !hub?.isConnected ? "off" : isSending ? "sending" : hub.isRunning ? "running" : "stopped";
  if (phase === state.link) return;
  update({ link: phase });
  return send("link", { phase, name: hub?.device.name ?? "" });
}

const passOn = (printed) => send("hear", { at_ms: Math.round(performance.now()), output: toBase64(printed) });

// Gives what it printed: all of it, or for a robot, which runs on, as far as its first line for the computer.
async function run({ blob, is_robot }) {
  let printed = "";
  await hub.stop();
  await hub.download(fromBase64(blob), (share) => Object.assign(byId("sent"), { value: share }));
  hub.onPrinted = (bytes) => {
    if (isSending) printed += String.fromCharCode(...bytes);
    if (is_robot) passOn(bytes);
  };
  await hub.start();
  await hub.until(() => hub.isRunning || printed);
  await hub.until(
    () => (is_robot && /~.*\n/s.test(printed)) || (!hub.isRunning && printed.endsWith("\n")),
    FIRST_WORDS_MS,
  );
  return btoa(printed);
}

async function sendPrograms(lesson) {
  const { kind, firmware, programBytes } = hub;
  const wanted = { kind, firmware, most_bytes: programBytes, program: byId("programs").value, lesson };
  let { upload } = await send("upload", wanted);
  while (upload) ({ upload } = await send("uploaded", { output: await run(upload) }));
}

async function connect() {
  const lesson = byId("with-lesson").checked ? workOnScreen().lesson : "";
  try {
    if (!hub?.isConnected) hub = new Hub(await chooseHub(), report);
  } catch (error) {
    // Closing the browser's list looks the same as an empty one.
    return setText(byId("connect-note"), `No hub was chosen. ${error.message}`);
  }
  byId("connect").close();
  isSending = true;
  try {
    await enter("hub");
    if (!hub.isConnected) await hub.connect();
    await report(); // Python is about to be busy, so the page says why first.
    await sendPrograms(lesson);
  } catch (error) {
    hub.disconnect();
    notify(error instanceof DOMException ? FAILED : error.message);
  }
  isSending = false;
  report();
}

const complain = () => notify(FAILED);

byId("choose-hub").onclick = () => isSending || connect();
byId("run-hub").onclick = () => (hub.isRunning ? hub.stop() : hub.start()).catch(complain);
byId("drop-hub").onclick = () =>
  hub
    .stop()
    .finally(() => hub.disconnect())
    .catch(complain);

document.body.classList.toggle("has-bluetooth", "bluetooth" in navigator);

on(["source"], ({ offer }) => {
  if (hub) send("link", { phase: state.link ?? "off", name: hub.device.name }); // A restarted studio has not heard.
  const choice = byId("programs");
  if (choice.length === 1)
    choice.append(...Object.entries(offer.programs).map(([name, title]) => new Option(title, name)));
});

on(["hub"], (state) => {
  byId("with-lesson").disabled = !state.hub.has_lesson;
  byId("with-lesson").checked &&= state.hub.has_lesson;
});

on(["link"], ({ link }) => {
  document.body.dataset.link = link;
  setText(byId("run-hub"), link === "running" ? "Stop program" : "Start program");
  setText(byId("choose-hub"), link === "off" ? "Choose a hub" : "Send to the hub");
});

// A refused write only means that the hub has not yet read the last keys. The next repeat follows at once.
on(["typed"], ({ typed }) => hub?.isRunning && hub.type(fromBase64(typed)).catch(() => {}));
