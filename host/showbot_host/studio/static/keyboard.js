// The arrow keys push the robot or, with Shift, move a pointer that Enter presses. Letters press the buttons.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { inside, plus } from "./geometry.js";
import { drag, press, release } from "./gestures.js";
import { state, update } from "./store.js";

const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const BUTTONS = { t: "teach", g: "go", m: "more", p: "pause", f: "fast" };
const CURSOR_STEP_PX = 12;
const held = new Set();

function steer() {
  const [right, forward] = [...held].map((key) => ARROWS[key]).reduce(plus, [0, 0]);
  send("steer", { forward, left: -right });
}

function moveCursor(direction) {
  const step = direction.map((sign) => (sign * CURSOR_STEP_PX) / camera.scale);
  byId("room").focus();
  update({ cursor: inside(state.room, plus(state.cursor ?? state.robot.at_mm, step)) });
  drag(state.cursor);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, dialog, aside")) return;
  const button = byId(BUTTONS[event.key.toLowerCase()]);
  if (button?.offsetParent && !event.repeat) button.click();
  if (!state.room) return;
  if (event.key in ARROWS) {
    event.preventDefault();
    if (event.shiftKey) moveCursor(ARROWS[event.key]);
    else if (!held.has(event.key)) {
      held.add(event.key);
      steer();
    }
  } else if (event.key === "Enter" && event.target === byId("room") && state.cursor && !event.repeat) {
    if (state.sketch) release();
    else press(state.cursor);
  }
});

addEventListener("keyup", (event) => held.delete(event.key) && steer());

// The key's release would go to another window.
addEventListener("blur", () => {
  held.clear();
  steer();
  release();
});
