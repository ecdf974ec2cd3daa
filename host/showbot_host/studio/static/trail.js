// Where the robot has been: dashed while it was pushed, solid while it drove.

import { camera } from "./camera.js";
import { distance } from "./geometry.js";
import { MODE_COLOURS, path } from "./pen.js";
import { on } from "./store.js";

const MOST_POINTS = 500;
const GAP_PX = 5;
const JUMP_MM = 350; // Further than it rolls between two frames, even in fast-forward.
const trails = { teaching: [], running: [] };
let lastMode;
let isBroken = true;

on(["menu"], () => Object.assign(trails, { teaching: [], running: [] }));

on(["hub"], ({ hub }) => {
  if (hub.mode === lastMode) return;
  if (hub.mode === "teaching") trails.teaching = [];
  if (hub.mode !== "idle") trails.running = [];
  [lastMode, isBroken] = [hub.mode, true];
});

on(["robot"], ({ robot, hub }) => {
  const trail = trails[hub.mode];
  if (!robot || !trail) return;
  isBroken ||= robot.is_lifted;
  const gap_mm = trail.length ? distance(trail.at(-1).at_mm, robot.at_mm) : Infinity;
  if (robot.is_lifted || gap_mm * camera.scale < GAP_PX) return;
  trail.push({ at_mm: robot.at_mm, begins: isBroken || gap_mm > JUMP_MM });
  isBroken = false;
  if (trail.length > MOST_POINTS) trail.shift();
});

export function drawTrails(pen) {
  for (const [mode, trail] of Object.entries(trails)) {
    const pieces = [[]];
    for (const { at_mm, begins } of trail) {
      if (begins) pieces.push([]);
      pieces.at(-1).push(camera.toPixels(at_mm));
    }
    const dashes = mode === "teaching" ? [6, 11] : [];
    for (const piece of pieces) {
      path(pen, piece, "#ffffffc0", 6.5, dashes);
      path(pen, piece, MODE_COLOURS[mode], 4, dashes);
    }
  }
}
