// The mouse, a finger or a pen in the room.

import { state, update } from "../core/store.js";
import { byId } from "../dom.js";
import { camera } from "./camera.js";
import { drag, press, release, thingAt } from "./gestures.js";

const room = byId("room");
const isUsable = (event) => event.isPrimary && state.room && camera.corner;

function pointOf(event) {
  const { left, top } = room.getBoundingClientRect();
  return camera.toRoom([event.clientX - left, event.clientY - top]);
}

room.onpointerdown = (event) => {
  if (!isUsable(event) || event.button) return;
  room.setPointerCapture(event.pointerId);
  update({ cursor: null });
  press(pointOf(event));
};

room.onpointermove = (event) => {
  if (!isUsable(event)) return;
  if (room.hasPointerCapture(event.pointerId)) drag(pointOf(event));
  const overThing = { move: state.sketch ? "grabbing" : "grab", erase: "pointer" }[state.tool];
  room.style.cursor = !overThing ? "crosshair" : state.sketch || thingAt(pointOf(event)) ? overThing : "";
};

room.onpointerup = room.onpointercancel = (event) => event.isPrimary && release();
