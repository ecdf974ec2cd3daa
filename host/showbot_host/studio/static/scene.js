// Repaints the room's two canvases, at most once a frame and only when something has changed.

import { camera } from "./camera.js";
import { byId } from "./dom.js";
import { drawHand, drawRobot } from "./draw-robot.js";
import { drawLine, drawRoom, drawWall } from "./draw-room.js";
import { distance, isInShade, middleOf, plus } from "./geometry.js";
import { INK, MODE_COLOURS, blank, disc, label, path } from "./pen.js";
import { on, state } from "./store.js";
import { drawTrails } from "./trail.js";

const GUIDE_MS = 1800;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const box = byId("room");
let isRoomStale = true;
let isAskedFor = false;

function ask() {
  if (!isAskedFor) requestAnimationFrame(repaint);
  isAskedFor = true;
}

function askForRoom() {
  isRoomStale = true;
  ask();
}

// An arrow from the robot to the shade, with a hand that keeps tracing it.
function drawGuide(pen, time_ms) {
  const { room, robot, source } = state;
  const [from, centre] = [robot.at_mm, middleOf(room, room.shades[0])].map((point) => camera.toPixels(point));
  const angle = Math.atan2(centre[1] - from[1], centre[0] - from[0]);
  const along = (start, length, turn = 0) => plus(start, [length * Math.cos(angle + turn), length * Math.sin(angle + turn)]);
  const length = distance(from, centre);
  const tip = along(from, length);
  for (const [colour, width] of [[INK, 9], ["#fff", 5]]) {
    path(pen, [along(from, camera.robotRadius(source.build) + 18), tip], colour, width, [10, 18]);
    path(pen, [along(tip, 22, 2.5), tip, along(tip, 22, -2.5)], colour, width);
  }
  if (state.sketch) return;
  const share = isCalm.matches ? 0 : Math.max(0, (1.25 * (time_ms % GUIDE_MS)) / GUIDE_MS - 0.25);
  drawHand(pen, along(from, length * share));
  if (!isCalm.matches) ask();
}

function drawReadings(pen) {
  const { robot, source, status, panels } = state;
  if (!status || !panels) return;
  const levels = panels.inputs.flatMap(({ name, is_event }, index) => (is_event ? [] : `${name} ${status.readings[index]}`));
  const above = plus(camera.toPixels(robot.at_mm), [0, -camera.robotRadius(source.build) * 1.15 - 17]);
  if (levels.length) label(pen, above, levels.join(", "));
}

function repaint(time_ms) {
  isAskedFor = false;
  const { room, robot, source, hub, task, sketch, cursor } = state;
  if (!room) return;
  if (isRoomStale) {
    camera.fit(box, room.size_mm);
    drawRoom(blank(byId("floor")), room, source.build);
    isRoomStale = false;
  }
  const pen = blank(byId("actors"));
  const at = camera.toPixels(robot.at_mm);
  drawTrails(pen);
  if (sketch?.wall) drawWall(pen, sketch.wall);
  if (sketch?.line) drawLine(pen, sketch.line);
  if (sketch?.pull) path(pen, [at, camera.toPixels(sketch.pull)], MODE_COLOURS.teaching, 3);
  drawRobot(pen, robot, source.build, hub.mode);
  drawReadings(pen);
  if (task === "showing") drawHand(pen, plus(at, [0, 0.7 * camera.robotRadius(source.build)]));
  const needsGuide = source.is_first_room && hub.mode === "teaching" && !task && room.shades.length;
  if (needsGuide && !isInShade(room, robot.at_mm)) drawGuide(pen, time_ms);
  if (cursor) {
    disc(pen, camera.toPixels(cursor), 11, sketch ? "#6a3df0" : null, "#fff", 7);
    disc(pen, camera.toPixels(cursor), 11, null, "#6a3df0", 3);
  }
}

on(["room"], askForRoom);
on(["robot", "hub", "task", "status", "panels", "sketch", "cursor"], ask);
new ResizeObserver(askForRoom).observe(box);
