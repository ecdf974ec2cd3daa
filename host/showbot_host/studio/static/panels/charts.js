// A chart for each sensor and motor: the pushes as dots, the line that drives, and where the robot is now.

import { on, state } from "../core/store.js";
import { byId, make } from "../dom.js";
import { blank, disc, FONT, INK, MODE_COLOURS, path, segment, ZOOM } from "../pen.js";

const MARGIN = { left: 36 * ZOOM, right: 14 * ZOOM, top: 8 * ZOOM, bottom: 20 * ZOOM };
const holder = byId("charts");
let canvases = [];
let builtFor;

const between = (value, least, most) => Math.min(Math.max(value, least), most);

// Round ticks that take in all the values, about `gap_px` apart. `place` gives a value's pixel.
function axis(values, [from_px, to_px], gap_px, labels) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least) / Math.max(Math.abs(to_px - from_px) / gap_px, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((digit) => digit * power >= rough) * power;
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  const numbers = Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
  const [low, high] = labels ? [-0.5, Math.max(labels.length, 1) - 0.5] : [(first - 0.15) * step, last * step];
  return {
    ticks: labels ? [...labels.entries()] : numbers.map((number) => [number, `${number}`]),
    place: (value) => from_px + ((value - low) / (high - low)) * (to_px - from_px),
  };
}

function drawGrid(pen, across, up, [right, bottom]) {
  Object.assign(pen, {
    font: `${12 * ZOOM}px ${FONT}`,
    fillStyle: "#535e78",
    textAlign: "center",
    textBaseline: "top",
  });
  for (const [value, text] of across.ticks) {
    const x = across.place(value);
    segment(pen, [x, MARGIN.top], [x, bottom], "#e6e9f0", 1);
    pen.fillText(text, x, bottom + 5, (right - MARGIN.left) / Math.max(across.ticks.length - 0.5, 1));
  }
  Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
  for (const [value, text] of up.ticks) {
    const y = up.place(value);
    segment(pen, [MARGIN.left, y], [right, y], value ? "#e6e9f0" : "#aab2c5", 1);
    pen.fillText(text, MARGIN.left - 4, y);
  }
}

// Where a robot that has stopped sets off again.
function drawRestart(pen, x, [right, bottom]) {
  segment(pen, [x, MARGIN.top], [x, bottom], MODE_COLOURS.idle, 1.5, [4, 5]);
  const side = x < (MARGIN.left + right) / 2 ? 1 : -1;
  Object.assign(pen, { fillStyle: MODE_COLOURS.idle, textAlign: side > 0 ? "left" : "right", textBaseline: "bottom" });
  pen.fillText("sets off", x + 4 * side, bottom - 3);
}

function drawChart(canvas, { input, motor, dots, line, restarts }, { inputs, motors }, now) {
  const pen = blank(canvas);
  const [right, bottom] = [canvas.clientWidth - MARGIN.right, canvas.clientHeight - MARGIN.bottom];
  const points = [...dots, ...line];
  // The ends that are always taken in keep the axes still while dots arrive.
  const across = axis(
    [...inputs[input].ends, ...restarts, ...points.map(([x]) => x)],
    [MARGIN.left, right],
    48 * ZOOM,
    inputs[input].labels,
  );
  const up = axis([...motors[motor].ends, ...points.map(([, y]) => y)], [bottom, MARGIN.top], 22 * ZOOM);
  const place = ([x, y]) => [between(across.place(x), MARGIN.left, right), between(up.place(y), MARGIN.top, bottom)];
  drawGrid(pen, across, up, [right, bottom]);
  for (const reading of restarts) drawRestart(pen, across.place(reading), [right, bottom]);
  for (const dot of dots) disc(pen, place(dot), 3 * ZOOM, `${MODE_COLOURS.teaching}99`);
  // Nothing lies between two choices, so each has a step of its own.
  const pieces = inputs[input].labels
    ? line.map(([x, y]) => [
        [x - 0.3, y],
        [x + 0.3, y],
      ])
    : [line];
  for (const piece of pieces) path(pen, piece.map(place), MODE_COLOURS.running, 3.5 * ZOOM);
  if (now) disc(pen, place([now.readings[input], now.speeds[motor]]), 6 * ZOOM, "#ffffff80", INK, 2.5);
}

// A row for each motor and a column for each sensor; with one sensor, the motors stand side by side.
function layOut({ inputs, motors, pairs }) {
  const columns = pairs.length / motors.length;
  holder.style.setProperty("--columns", Math.min(columns > 1 ? columns : motors.length, 3));
  return pairs.map(({ input, motor }) => {
    const [canvas, across, { name, unit }] = [make("canvas"), inputs[input].name, motors[motor]];
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `${name} against ${across}`);
    const caption = make("figcaption", "", make("b", "", name), ` ${unit}`);
    holder.append(make("figure", "", caption, make("div", "plot", canvas), make("div", "across", across)));
    return canvas;
  });
}

function draw() {
  const { panels, status } = state;
  const layout = JSON.stringify(panels && [panels.inputs, panels.motors]);
  if (layout !== builtFor) {
    builtFor = layout;
    holder.replaceChildren();
    canvases = panels ? layOut(panels) : [];
  }
  for (const [index, canvas] of canvases.entries()) drawChart(canvas, panels.pairs[index], panels, status);
}

on(["panels", "status"], draw);
new ResizeObserver(draw).observe(holder);
