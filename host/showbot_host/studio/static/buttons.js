// The buttons round the room, and the list of rooms.

import { send } from "./connection.js";
import { byId, notify, setText } from "./dom.js";
import { on, state, update } from "./store.js";

const tools = document.querySelectorAll("[data-tool]");
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

for (const id of ["teach", "go", "more", "show"]) {
  const button = byId(id);
  button.onclick = () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    update({ tool: "move" });
    send("press", { action: button.dataset.action ?? id });
  };
}
byId("pause").onclick = () => send("pace", { paused: !state.pace.paused, fast: state.pace.fast });
byId("fast").onclick = () => send("pace", { paused: false, fast: !state.pace.fast });
byId("reset").onclick = () => send("open", { source: state.menu.opened });
byId("sources").onchange = (event) => send("open", { source: event.target.value });
byId("notice").lastElementChild.onclick = () => notify("");
for (const button of tools) button.onclick = () => update({ tool: button.dataset.tool });
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => byId(button.dataset.opens).showModal();
}
for (const button of document.querySelectorAll("[data-closes]")) {
  button.onclick = () => button.closest("dialog").close();
}

on(["menu"], ({ menu, source }) => {
  document.body.dataset.kind = source.kind;
  byId("sources").replaceChildren(...menu.sources.map((name) => new Option(title(name), name)));
  byId("sources").value = menu.opened;
});

on(["hub"], ({ hub }) => {
  const isTeaching = hub.mode === "teaching";
  const can = { teach: !isTeaching, go: isTeaching || hub.has_lesson, more: !isTeaching && hub.has_lesson, show: !isTeaching };
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  for (const [id, isPossible] of Object.entries(can)) byId(id).setAttribute("aria-disabled", !isPossible);
  const go = byId("go");
  go.dataset.action = hub.mode === "running" ? "stop" : "go";
  go.querySelector("use").setAttribute("href", `icons.svg#${go.dataset.action}`);
  setText(go.lastElementChild, title(go.dataset.action));
});

on(["pace"], ({ pace }) => {
  byId("pause").setAttribute("aria-pressed", pace.paused);
  byId("fast").setAttribute("aria-pressed", pace.fast);
});

on(["seconds"], ({ seconds, source }) => {
  const isReplay = source.kind === "replay";
  setText(byId("clock"), minutes(seconds) + (isReplay ? ` of ${minutes(source.seconds)}` : ""));
  if (isReplay) byId("played").value = source.seconds ? seconds / source.seconds : 1;
});

on(["tool"], ({ tool }) => {
  for (const button of tools) button.setAttribute("aria-pressed", button.dataset.tool === tool);
});
