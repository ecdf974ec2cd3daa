// Where the robot has been: dashed while it was pushed, solid while it drove.

import { on } from "../core/store.js";
import { box, FONT, INK, MODE_COLOURS, path, segment, ZOOM } from "../pen.js";
import { camera } from "./camera.js";
import { distance } from "./geometry.js";

const MOST_POINTS = 500;
const GAP_PX = 5;
const JUMP_MM = 350; // Further than it rolls between two frames, even in fast-forward.
const LOOKS = { teaching: { name: "pushed", dashes: [6, 11] }, running: { name: "by itself", dashes: [] } };
const trails = { teaching: [], running: [] };
let lastMode;
let isBroken = true;

on(["source"], () => Object.assign(trails, { teaching: [], running: [] }));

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

function drawKey(pen, mode, place) {
  pen.save();
  pen.translate(Math.max(camera.corner[0], 0) + 8, Math.min(camera.corner[1] + camera.size[1], camera.box[1]) - 8);
  pen.scale(ZOOM, ZOOM);
  pen.translate(130 * place, -24);
  box(pen, [0, 0], [124, 24], 12, "#ffffffd9");
  segment(pen, [12, 12], [35, 12], MODE_COLOURS[mode], 4, LOOKS[mode].dashes);
  Object.assign(pen, { font: `600 14px ${FONT}`, fillStyle: INK, textAlign: "left", textBaseline: "middle" });
  pen.fillText(LOOKS[mode].name, 45, 13);
  pen.restore();
}

export function drawTrails(pen) {
  const shown = Object.entries(trails).filter(([, trail]) => trail.length > 1);
  for (const [place, [mode, trail]] of shown.entries()) {
    drawKey(pen, mode, place);
    const pieces = [[]];
    for (const { at_mm, begins } of trail) {
      if (begins) pieces.push([]);
      pieces.at(-1).push(camera.toPixels(at_mm));
    }
    const { dashes } = LOOKS[mode];
    for (const piece of pieces) {
      path(pen, piece, "#ffffffc0", 6.5, dashes);
      path(pen, piece, MODE_COLOURS[mode], 4, dashes);
    }
  }
}
