// Draws what seldom moves: the light on the floor, lines, walls, lamps and shades.

import { state } from "../core/store.js";
import { box, disc, INK, label, path, segment, YELLOW } from "../pen.js";
import { camera } from "./camera.js";
import { drawMat } from "./draw-table.js";
import { minus, namePlace, plus } from "./geometry.js";

// By the square root of the light, which is nearer to how an eye sees it.
const SHADES = [
  [16, 21, 44],
  [44, 54, 96],
  [138, 136, 158],
  [240, 216, 160],
  [255, 250, 224],
];
const LEAST_SHOWN_PERCENT = 90; // Where the floor matters and the light does not.
const picture = document.createElement("canvas");
const paintOf = ({ color, percent = 8 }) =>
  color ? (state.offer.colors[color.toLowerCase()] ?? color) : `hsl(225 25% ${percent}%)`;

function colourOf(percent) {
  const place = Math.sqrt(percent / 100) * (SHADES.length - 1);
  const below = Math.min(Math.floor(place), SHADES.length - 2);
  return [...SHADES[below].map((low, channel) => low + (SHADES[below + 1][channel] - low) * (place - below)), 255];
}

const COLOURS = Array.from({ length: 1001 }, (_, tenths) => colourOf(tenths / 10));

function drawLight(pen, light, leastPercent) {
  const pixels = new ImageData(light[0].length, light.length);
  for (const [index, percent] of light.flat().entries()) {
    pixels.data.set(COLOURS[Math.round(10 * Math.max(percent, leastPercent))], 4 * index);
  }
  Object.assign(picture, { width: pixels.width, height: pixels.height }).getContext("2d").putImageData(pixels, 0, 0);
  pen.drawImage(picture, ...camera.corner, ...camera.size);
}

function drawTiles(pen, [width_mm, depth_mm]) {
  const tile_mm = width_mm > 2500 ? 500 : 200;
  const rule = (from, to) => segment(pen, camera.toPixels(from), camera.toPixels(to), "#80808024", 1);
  for (let x = tile_mm; x < width_mm; x += tile_mm) rule([x, 0], [x, depth_mm]);
  for (let y = tile_mm; y < depth_mm; y += tile_mm) rule([0, y], [width_mm, y]);
}

function drawLine(pen, { points_mm, width_mm = 50, ...look }) {
  path(
    pen,
    [points_mm[0], ...points_mm].map((point) => camera.toPixels(point)),
    paintOf(look),
    width_mm * camera.scale,
  );
}

function drawWall(pen, wall) {
  const ends = [wall.from_mm, wall.to_mm].map((end) => camera.toPixels(end));
  path(pen, ends, "#fff", 13);
  path(pen, ends, "#8a4b26", 9);
  for (const end of ends) disc(pen, end, 7, "#fff", "#8a4b26", 3);
}

export function drawLamp(pen, lamp) {
  const at = camera.toPixels(lamp.at_mm);
  for (let angle = 0; angle < 6.2; angle += Math.PI / 4) {
    const ray = [18, 24].map((length) => plus(at, [length * Math.cos(angle), length * Math.sin(angle)]));
    path(pen, ray, "#b86e00", 3);
  }
  disc(pen, at, 12, YELLOW, "#b86e00", 2.5);
}

function drawName(pen, zone, name) {
  label(pen, camera.toPixels(namePlace(state.room, zone)), name, "#17213a80", "#fff");
}

function drawPatch(pen, patch) {
  const [from, to] = [patch.from_mm, patch.to_mm].map((corner) => camera.toPixels(corner));
  box(pen, from, minus(to, from), 0, paintOf(patch));
  drawName(pen, patch, patch.color ?? "mat");
}

function drawShade(pen, shade) {
  pen.setLineDash([2, 9]);
  disc(pen, camera.toPixels(shade.at_mm), shade.radius_mm * camera.scale, null, "#9aa3c4");
  pen.setLineDash([]);
  drawName(pen, shade, "shade");
}

// All but the lamps, which hang above the robot.
export function drawThings(pen, things) {
  for (const [kind, draw] of Object.entries({
    patches: drawPatch,
    lines: drawLine,
    shades: drawShade,
    walls: drawWall,
  })) {
    for (const thing of things[kind] ?? []) draw(pen, thing);
  }
}

export function drawRoom(pen, room, build) {
  const needsLight = build.sensors.some(({ device, looks }) => device.startsWith("color") && looks === "out");
  box(pen, plus(camera.corner, [-6, -6]), plus(camera.size, [12, 12]), 12, INK);
  pen.save();
  box(pen, camera.corner, camera.size, 7);
  pen.clip();
  drawLight(pen, room.light, needsLight ? 0 : LEAST_SHOWN_PERCENT);
  if (room.floor.color || room.floor.percent < 50) box(pen, camera.corner, camera.size, 0, paintOf(room.floor));
  drawTiles(pen, room.size_mm);
  drawMat(pen);
  drawThings(pen, room.things);
  drawThings(pen, { walls: room.boards });
  pen.restore();
}
