// A chart for each sensor and motor, drawn by uPlot: the pushes, the fitted line, and where the robot is now.

import { byId, make } from "./dom.js";
import { inputName, motorName } from "./names.js";
import { FONT, INK, MODE_COLOURS, ZOOM } from "./pen.js";
import { on } from "./store.js";

const PILE = 10;
const holder = byId("charts");
const resizer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { width, height } = contentRect;
    charts.find((chart) => chart.root.parentNode === target)?.setSize({ width, height });
  }
});
let charts = [];
let builtFor;

// Round ends that always take in `least` to `most`, so that the axes stand still while dots arrive.
const roomy = (least, most) => (_, low, high) => {
  [low, high] = [Math.min(low ?? 0, least), Math.max(high ?? 0, most)];
  const step = high - low > 150 ? 100 : 20;
  [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  return [low - 0.06 * (high - low), high + 0.06 * (high - low)];
};

function build(state, pair) {
  const [across, up] = [inputName(state.panels.inputs[pair.input]), motorName(state, pair.motor)];
  const plot = make("div", "plot");
  const caption = pair.input ? [] : [make("b", "", up), " deg/s"];
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", `Speed of ${up} against ${across}`);
  holder.append(make("figure", "", make("figcaption", "", ...caption), plot));
  const axis = { font: `${12 * ZOOM}px ${FONT}`, stroke: "#535e78", gap: 3, ticks: { show: false }, grid: { stroke: "#e6e9f0", width: 1 } };
  const dots = (style) => ({ paths: () => null, points: { show: true, ...style } });
  const options = {
    width: 100,
    height: 100,
    padding: [4, 8, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: roomy(0, 100) }, y: { range: roomy(0, 300) } },
    axes: [{ ...axis, size: 18 * ZOOM, space: 44 * ZOOM }, { ...axis, size: 38 * ZOOM, space: 18 * ZOOM }],
    series: [
      {},
      dots({ size: 6 * ZOOM, width: 0, fill: `${MODE_COLOURS.teaching}99` }),
      dots({ size: 15 * ZOOM, width: 0, fill: `${MODE_COLOURS.teaching}cc` }),
      { stroke: MODE_COLOURS.running, width: 3.5 * ZOOM, spanGaps: true, points: { show: false } },
      dots({ size: 14 * ZOOM, width: 2.5, stroke: INK, fill: "#ffffff80" }),
    ],
  };
  resizer.observe(plot);
  return new uPlot(options, options.series.map(() => []), plot);
}

// uPlot wants one rising list of x, with a gap wherever a series has no point.
function columns(...series) {
  const rows = series.flatMap((points, own) => points.map(([x, y]) => ({ x, y, own }))).sort((a, b) => a.x - b.x);
  return [rows.map(({ x }) => x), ...series.map((_, column) => rows.map(({ y, own }) => (own === column ? y : null)))];
}

// A long rest puts many dots on one spot. One large dot there shows why the line is drawn towards it.
function piles(dots) {
  const counts = new Map();
  for (const [reading, speed] of dots) if (!speed) counts.set(reading, 1 + (counts.get(reading) ?? 0));
  return [...counts].flatMap(([reading, count]) => (count >= PILE ? [[reading, 0]] : []));
}

// A row for each motor and a column for each sensor; with one sensor, the motors stand side by side.
function layOut(state) {
  const { inputs, motors, pairs } = state.panels;
  const columnInputs = inputs.length > 1 ? inputs : pairs.map(() => inputs[0]);
  holder.style.setProperty("--columns", columnInputs.length);
  holder.style.setProperty("--rows", inputs.length > 1 ? motors.length : 1);
  const built = pairs.map((pair) => build(state, pair));
  holder.append(...columnInputs.map((input) => make("div", "across", inputName(input))));
  return built;
}

on(["panels", "status"], (state) => {
  const { panels, status } = state;
  const layout = JSON.stringify(panels && [panels.inputs, panels.motors, state.source.kind]);
  if (layout !== builtFor) {
    builtFor = layout;
    resizer.disconnect();
    for (const chart of charts) chart.destroy();
    holder.replaceChildren();
    charts = panels ? layOut(state) : [];
  }
  panels?.pairs.forEach(({ input, motor, dots, line }, index) => {
    const isKnown = status && input in status.readings && motor in status.speeds;
    const now = isKnown ? [[status.readings[input], status.speeds[motor]]] : [];
    // The two far ends keep uPlot from stretching an axis round a lone point.
    charts[index].setData(columns([[0, null], [100, null], ...dots], piles(dots), line, now));
  });
});
