// The arrow keys push the robot or, with Shift, move a pointer that Enter presses. Letters press the buttons.

import { send } from "../core/connection.js";
import { state, update } from "../core/store.js";
import { byId } from "../dom.js";
import { camera } from "../room/camera.js";
import { inside, plus } from "../room/geometry.js";
import { drag, press, release } from "../room/gestures.js";

const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const BUTTONS = { t: "teach", g: "go", m: "more", p: "pause", f: "fast" };
const SLOW = "s";
const LIST_KEYS = ["Enter", " ", "Tab", "Shift", "Escape"];
const CURSOR_STEP_PX = 12;
const held = new Set();

export function holdKey(key, isHeld) {
  if (isHeld === held.has(key)) return;
  held[isHeld ? "add" : "delete"](key);
  const [right, forward] = [...held].map((each) => ARROWS[each] ?? [0, 0]).reduce(plus, [0, 0]);
  send("steer", { forward, left: -right, is_slow: held.has(SLOW) });
}

// A closed list changes its choice at a key, which would leave the room. It may only be opened, or left.
function keepFromRoomList(event) {
  if (event.target !== byId("sources") || LIST_KEYS.includes(event.key) || /^F\d/.test(event.key)) return;
  event.preventDefault();
  byId(state.room ? "room" : "dashboard").focus({ preventScroll: true });
}

// A slider keeps the two arrows that lie along it.
const isForControl = ({ target, key }) =>
  target.matches("aside select") || (target.matches("input") && ARROWS[key][0] !== 0);

function moveCursor(direction) {
  const step = direction.map((sign) => (sign * CURSOR_STEP_PX) / camera.scale);
  byId("room").focus();
  update({ cursor: inside(state.room, plus(state.cursor ?? state.robot.at_mm, step)) });
  drag(state.cursor);
}

addEventListener("keydown", (event) => {
  const letter = event.key.toLowerCase();
  if (event.altKey || event.target.type === "number" || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey) {
    if (letter === "z") byId(event.shiftKey ? "redo" : "undo").click();
    return;
  }
  keepFromRoomList(event);
  if (letter === SLOW) holdKey(SLOW, true);
  const button = byId(BUTTONS[letter]);
  if (button?.offsetParent) {
    event.preventDefault(); // A list would jump to the entry that begins with that letter.
    if (!event.repeat) button.click();
  }
  if (event.key in ARROWS && !isForControl(event) && (state.room || state.has_arrows)) {
    event.preventDefault();
    if (event.shiftKey && state.room) moveCursor(ARROWS[event.key]);
    else holdKey(event.key, true);
  } else if (event.key === "Enter" && event.target === byId("room") && state.cursor && !event.repeat) {
    if (state.sketch) release();
    else press(state.cursor);
  }
});

addEventListener("keyup", (event) => holdKey(event.key in ARROWS ? event.key : event.key?.toLowerCase(), false));

// The key's release would go to another window.
addEventListener("blur", () => {
  for (const key of held) holdKey(key, false);
  release();
});
