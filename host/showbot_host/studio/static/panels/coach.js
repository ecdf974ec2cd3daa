// The hint above the room. The studio's Python words it, except while a drawing tool is in hand.

import { send } from "../core/connection.js";
import { on, state } from "../core/store.js";
import { byId, setText } from "../dom.js";

const BADGES = { idle: "Waiting", teaching: "Learning", running: "Driving", trouble: "Problem", success: "Well done" };
const PAINT = { hint: "Drag to lay a coloured mat.", detail: "Choose Move to drag it about by its name." };
const TOOL_HINTS = {
  lamp: { hint: "Click to put down a lamp.", detail: "Choose Move to drag it about." },
  shade: { hint: "Drag outwards to make a shade.", detail: "Choose Move to drag it about by its name." },
  wall: { hint: "Drag to build a wall.", detail: "Choose Move to drag it, or either of its ends." },
  line: { hint: "Drag to draw a line on the floor.", detail: "Only a sensor that looks down can see it." },
  red: PAINT,
  yellow: PAINT,
  blue: PAINT,
  erase: { hint: "Click anything on the floor to remove it.", detail: "Undo brings it back." },
};

on(["coach", "hub", "pace", "tool"], ({ coach, hub, pace, tool, task }) => {
  const { hint, detail, press } = TOOL_HINTS[tool] ?? coach;
  const doing = task === "probing" ? "teaching" : hub.mode || "idle";
  const mode = coach.is_trouble ? "trouble" : coach.is_success ? "success" : doing;
  byId("stage").dataset.mode = mode;
  setText(byId("badge"), pace.paused ? "Paused" : BADGES[mode]);
  setText(byId("hint"), hint);
  setText(byId("detail"), detail);
  for (const id of ["teach", "go", "more", "home"]) byId(id).classList.toggle("next", id === press);
});

// The hints name only what the user has to hand.
let means = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";

function use(latest) {
  if (latest !== means && state.source) send("use", { means: latest });
  means = latest;
}

addEventListener("pointerdown", (event) => use(event.pointerType === "mouse" ? "mouse" : "touch"), true);
addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || use("keys"), true);
on(["source"], () => send("use", { means }));
