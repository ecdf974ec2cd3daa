// Repaints the room's two canvases, at most once a frame and only when something has changed.

import { on, state } from "../core/store.js";
import { byId } from "../dom.js";
import { blank, disc, INK, label, MODE_COLOURS, path } from "../pen.js";
import { camera } from "./camera.js";
import { drawHand, drawKnob, drawRobot } from "./draw-robot.js";
import { drawLamp, drawRoom, drawThings } from "./draw-room.js";
import { drawStepNumbers, drawSteps } from "./draw-table.js";
import { distance, plus } from "./geometry.js";
import { turningKnob } from "./gestures.js";
import { drawTrails } from "./trail.js";

const GUIDE_MS = 3000;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const box = byId("room");
const pixels = (points_mm) => points_mm.map((point) => camera.toPixels(point));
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

// An arrow from the robot to where the coach points, with a hand that keeps tracing it.
function drawGuide(pen, time_ms) {
  const { coach, robot, source } = state;
  const [from, tip] = pixels([robot.at_mm, coach.towards_mm]);
  const angle = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
  const along = (start, length, turn = 0) =>
    plus(start, [length * Math.cos(angle + turn), length * Math.sin(angle + turn)]);
  for (const [colour, width] of [
    [INK, 9],
    ["#fff", 5],
  ]) {
    path(pen, [along(from, camera.robotRadius(source.build) + 18), tip], colour, width, [10, 18]);
    path(pen, [along(tip, 22, 2.5), tip, along(tip, 22, -2.5)], colour, width);
  }
  const share = isCalm.matches ? 0 : Math.max(0, (1.25 * (time_ms % GUIDE_MS)) / GUIDE_MS - 0.25);
  drawHand(pen, along(from, distance(from, tip) * share));
  if (!isCalm.matches) ask();
}

function drawReadings(pen) {
  const { robot, source, status, panels } = state;
  if (!status || !panels) return;
  const levels = panels.inputs.flatMap(({ name, is_event, is_shown, labels }, index) => {
    const reading = status.readings[index];
    return is_event || !is_shown
      ? []
      : `${name} ${labels ? (labels[reading] ?? "?") : Number(reading.toPrecision(reading > 99 ? 4 : 2))}`;
  });
  const above = plus(camera.toPixels(robot.at_mm), [0, -camera.robotRadius(source.build) * 1.15 - 17]);
  if (levels.length) label(pen, above, levels.join(", "));
}

function repaint(time_ms) {
  isAskedFor = false;
  const { room, robot, source, hub, task, coach, sketch, cursor } = state;
  if (!room) return;
  if (isRoomStale) camera.fit(box, room.size_mm);
  const isSliding = !sketch && camera.follow(robot.at_mm);
  if (isRoomStale || isSliding) drawRoom(blank(byId("floor")), room, source.build);
  if (isSliding) ask();
  isRoomStale = false;
  const pen = blank(byId("actors"));
  const knob = !task && !robot.is_lifted && turningKnob(state);
  drawSteps(pen);
  drawTrails(pen);
  drawStepNumbers(pen);
  if (sketch) drawThings(pen, sketch);
  if (robot.route_mm.length) path(pen, pixels([robot.at_mm, ...robot.route_mm]), MODE_COLOURS.teaching, 2);
  if (knob) drawKnob(pen, ...pixels([robot.at_mm, knob]));
  drawRobot(pen, robot, source.build, hub.mode);
  for (const lamp of room.things.lamps) drawLamp(pen, lamp);
  drawReadings(pen);
  if (task === "showing")
    drawHand(pen, plus(camera.toPixels(robot.at_mm), [0, 0.7 * camera.robotRadius(source.build)]));
  if (coach.towards_mm && !sketch) drawGuide(pen, time_ms);
  if (cursor) {
    disc(pen, camera.toPixels(cursor), 11, sketch ? "#6a3df0" : null, "#fff", 7);
    disc(pen, camera.toPixels(cursor), 11, null, "#6a3df0", 3);
  }
}

on(["room", "mat"], askForRoom);
on(["robot", "hub", "task", "coach", "status", "panels", "sketch", "cursor", "chosen_step"], ask);
new ResizeObserver(askForRoom).observe(box);
