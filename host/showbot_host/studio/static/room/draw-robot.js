// Draws the robot from above, in units of a hundredth of its radius, and the hand that pushes it.

import { box, disc, INK, MODE_COLOURS, paint, segment, YELLOW } from "../pen.js";
import { camera } from "./camera.js";

const BODY = "#3cc5dd";
const ARMS = [YELLOW, "#f27ab0"];
const TREADS = 8;
const HAND = new Path2D(
  "M-4 2a4 4 0 0 1 8 0v11a4 4 0 0 1 7 1a4 4 0 0 1 7 2a3.5 3.5 0 0 1 6 3v9q0 13-13 13h-3q-7 0-11-7l-8-12a4 4 0 0 1 7-4l0 3z",
);

function drawWheel(pen, side, angle_deg) {
  box(pen, [-52, side * 92 - 17], [104, 34], 12, "#252b3b", "#fff", 4);
  for (let tread = 0; tread < TREADS; tread++) {
    const angle = (angle_deg * Math.PI) / 180 + (2 * Math.PI * tread) / TREADS;
    const x = 45 * Math.sin(angle);
    if (Math.cos(angle) > 0) segment(pen, [x, side * 92 - 11], [x, side * 92 + 11], "#aab2c5", 6);
  }
}

// A pointer for an arm or a dial. Several stand side by side.
function drawArm(pen, angle_deg, index, count) {
  pen.save();
  pen.translate(-18, (index - (count - 1) / 2) * 110);
  pen.rotate((angle_deg * Math.PI) / 180);
  segment(pen, [0, 0], [150, 0], INK, 24);
  segment(pen, [0, 0], [150, 0], ARMS[index % ARMS.length], 15);
  disc(pen, [0, 0], 9, INK);
  pen.restore();
}

function drawSensor(pen, { device, looks, angle_deg, at_mm }, radius_mm) {
  pen.save();
  if (at_mm) pen.translate((100 * at_mm[0]) / radius_mm, (-100 * at_mm[1]) / radius_mm);
  pen.rotate((-angle_deg * Math.PI) / 180);
  if (at_mm) pen.translate(-98, 0);
  if (device === "force") {
    pen.beginPath();
    pen.arc(0, 0, 96, -0.85, 0.85);
    paint(pen, null, INK, 16);
  } else if (looks === "down") {
    box(pen, [72, -20], [46, 40], 10, "#fff", INK, 6);
    disc(pen, [98, 0], 9, MODE_COLOURS.teaching);
  } else {
    for (const y of device === "ultrasonic" ? [-28, 28] : [0]) {
      disc(pen, [66, y], 30, "#fff", INK, 6);
      disc(pen, [75, y], 14, INK);
    }
  }
  pen.restore();
}

export function drawRobot(pen, robot, build, mode) {
  const [x, y] = camera.toPixels(robot.at_mm);
  const radius = camera.robotRadius(build) * (robot.is_lifted ? 1.15 : 1);
  disc(
    pen,
    [x + radius * (robot.is_lifted ? 0.3 : 0.06), y + radius * (robot.is_lifted ? 0.45 : 0.12)],
    radius,
    "#00000030",
  );
  pen.save();
  pen.translate(x, y);
  pen.rotate(-robot.heading_rad);
  pen.scale(radius / 100, radius / 100);
  for (const [index, angle_deg] of robot.wheels_deg.entries()) drawWheel(pen, index ? 1 : -1, angle_deg);
  disc(pen, [0, 0], 84, BODY, INK, 6);
  box(pen, [-58, -36], [80, 72], 14, "#fff", INK, 5);
  disc(pen, [-18, 0], 20, MODE_COLOURS[mode] ?? INK);
  for (const sensor of build.sensors) drawSensor(pen, sensor, build.radius_mm);
  for (const [index, angle_deg] of robot.arms_deg.entries()) drawArm(pen, angle_deg, index, robot.arms_deg.length);
  pen.restore();
}

export function drawKnob(pen, from, at) {
  segment(pen, from, at, "#7b849b", 2);
  disc(pen, at, 6, "#fff", INK, 2);
}

export function drawHand(pen, [x, y]) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1.2, 1.2);
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 1.8 });
  pen.fill(HAND);
  pen.stroke(HAND);
  pen.restore();
}
