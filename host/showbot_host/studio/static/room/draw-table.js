// Draws what only the competition table has: the user's own mat, and a route's steps.

import { on, state, update } from "../core/store.js";
import { workOnScreen } from "../core/work.js";
import { INK, label, path, YELLOW } from "../pen.js";
import { camera } from "./camera.js";
import { distance, plus } from "./geometry.js";

const SAME_PLACE_PX = 28;
let shownId;

on(["source"], async () => {
  const { picture } = workOnScreen();
  if (picture?.id === shownId) return;
  shownId = picture?.id;
  const mat = picture && (await createImageBitmap(picture.blob).catch(() => null));
  if (picture?.id === shownId) update({ mat });
});

// From the corner where the robot starts.
export function drawMat(pen) {
  const { mat, source } = state;
  if (!mat || !source.mat_mm) return;
  pen.drawImage(mat, ...camera.toPixels([0, source.mat_mm[1]]), ...source.mat_mm.map((mm) => mm * camera.scale));
}

function stepPaths() {
  const [x, y, heading] = state.origin ?? [0, 0, 0];
  const [along, across] = [Math.cos(heading), Math.sin(heading)];
  const place = ([ahead, right]) => [x + ahead * along + right * across, y + ahead * across - right * along];
  return (state.panels?.steps ?? []).map(({ path_mm }) => path_mm.map((point) => camera.toPixels(place(point))));
}

export function drawSteps(pen) {
  const paths = stepPaths();
  path(pen, paths.flat(), "#ffffffb0", 15);
  path(pen, paths.flat(), "#8d97ae", 10);
  path(pen, paths[state.chosen_step] ?? [], YELLOW, 13);
}

// Each is where its step ends. Those that end close together share a label.
export function drawStepNumbers(pen) {
  const ends = [];
  for (const [index, points] of stepPaths().entries()) {
    const near = ends.find(({ at }) => distance(at, points.at(-1)) < SAME_PLACE_PX);
    if (near) near.numbers.push(index + 1);
    else ends.push({ at: points.at(-1), numbers: [index + 1] });
  }
  for (const { at, numbers } of ends) {
    const colours = numbers.includes(state.chosen_step + 1) ? [YELLOW, INK] : [INK, "#fff"];
    label(pen, plus(at, [0, -22]), numbers.join(", "), ...colours);
  }
}
