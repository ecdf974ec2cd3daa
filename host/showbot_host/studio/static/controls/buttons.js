// The buttons round the room, and the list of rooms.

import { send } from "../core/connection.js";
import { on, state, update } from "../core/store.js";
import { enter, reset, step } from "../core/work.js";
import { byId, clearNotices, make, setText } from "../dom.js";

const DOUBLE_PRESS_MS = 500;
const tools = document.querySelectorAll("[data-tool]");
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
// Unlike `disabled`, this leaves the keyboard's focus where it is.
const allow = (id, isPossible) => byId(id).setAttribute("aria-disabled", !isPossible);

// The second half of a double click or tap would land on what the button has become, and undo the first.
function onPress(id, act) {
  const button = byId(id);
  let pressed_ms = -Infinity;
  button.onclick = (event) => {
    const isRepeat = event.detail > 1 || (event.detail && event.timeStamp - pressed_ms < DOUBLE_PRESS_MS);
    if (isRepeat || !state.source || button.getAttribute("aria-disabled") === "true") return;
    pressed_ms = event.timeStamp;
    act(button);
  };
}

for (const id of ["teach", "go", "more", "show", "home", "practise"]) {
  onPress(id, (button) => {
    update({ tool: "move" });
    send("press", { action: button.dataset.action ?? id });
  });
}
onPress("pause", () => send("pace", { paused: !state.pace.paused, fast: state.pace.fast }));
onPress("fast", () => send("pace", { paused: false, fast: !state.pace.fast }));
onPress("reset", () => (state.source.kind === "replay" ? send("seek", { seconds: 0 }) : reset()));
byId("undo").onclick = () => state.source && step("undo", "redo");
byId("redo").onclick = () => state.source && step("redo", "undo");
byId("played").oninput = (event) => send("seek", { seconds: event.target.valueAsNumber });
byId("sources").onchange = (event) => enter(event.target.value);

for (const button of tools) button.onclick = () => update({ tool: button.dataset.tool });
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => byId(button.dataset.opens).showModal();
}
for (const button of document.querySelectorAll("[data-closes]")) {
  button.onclick = () => button.closest("dialog").close();
}
// Whatever the user does next answers a notice.
const isReachingForNotice = (event) => ["Tab", "Shift"].includes(event.key) || event.target.closest?.("#notice");
addEventListener("click", (event) => event.target.closest?.("#room") || clearNotices(), true);
addEventListener("keydown", (event) => event.repeat || isReachingForNotice(event) || clearNotices(), true);
byId("room").addEventListener("pointerdown", clearNotices, true);
byId("notice-undo").onclick = () => step("undo", "redo");

function roomGroup([label, titles]) {
  const options = Object.entries(titles).map(([name, title]) => new Option(title, name));
  return Object.assign(make("optgroup", "", ...options), { label });
}

on(["source"], ({ offer, source }) => {
  const list = byId("sources");
  document.body.dataset.kind = source.kind;
  list.replaceChildren(...Object.entries(offer.groups).map(roomGroup));
  list.value = source.name;
  if (!list.value) list.append(new Option(offer.sources[source.name], source.name, true, true)); // A retired room.
  byId("played").max = source.seconds ?? 0;
  for (const button of tools) button.hidden = !source.tools?.includes(button.dataset.tool);
  // The list would take the keys that are meant for the robot.
  if (document.activeElement === list)
    byId(source.kind === "room" ? "room" : "dashboard").focus({ preventScroll: true });
});

on(["hub"], ({ hub }) => {
  const isTeaching = hub.mode === "teaching";
  allow("teach", !isTeaching);
  allow("go", isTeaching || hub.has_lesson);
  allow("more", !isTeaching && hub.has_lesson);
  allow("show", !isTeaching);
  const go = byId("go");
  go.dataset.action = hub.mode === "running" ? "stop" : "go";
  go.querySelector("use").setAttribute("href", `icons.svg#${go.dataset.action}`);
  setText(go.lastElementChild, hub.mode === "running" ? "Stop" : "Go");
});

on(["can_practise"], ({ can_practise }) => allow("practise", can_practise));

on(["source", "history"], ({ history }) => {
  for (const [id, word] of Object.entries({ undo: "Undo", redo: "Redo" })) {
    allow(id, history[id]);
    byId(id).title = `${word} ${history[id] ?? ""}`;
  }
});

on(["pace"], ({ pace }) => {
  byId("pause").setAttribute("aria-pressed", pace.paused);
  byId("fast").setAttribute("aria-pressed", pace.fast);
});

on(["seconds"], ({ seconds, source }) => {
  setText(byId("clock"), minutes(seconds) + (source.kind === "replay" ? ` of ${minutes(source.seconds)}` : ""));
  byId("played").value = seconds;
});

on(["tool"], ({ tool }) => {
  for (const button of tools) button.setAttribute("aria-pressed", button.dataset.tool === tool);
});
