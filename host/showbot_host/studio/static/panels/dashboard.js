// Takes the room's place for a real or recorded robot: a gauge for each sensor and motor, and what it printed.

import { on } from "../core/store.js";
import { byId, make, setText } from "../dom.js";

let gauges = [];
let builtFor;

function gauge({ name, unit, labels, ends, is_shown = true }) {
  if (!is_shown) return () => {};
  const isMotor = Boolean(unit);
  const [bar, figure] = [make("i"), make("b")];
  let full = ends[1];
  byId("gauges").append(make("span", "", name), make("div", isMotor ? "gauge motor" : "gauge", bar), figure);
  return (value = 0) => {
    full = Math.max(full, Math.abs(value));
    const [zero, end] = isMotor ? [50, 50 + (50 * value) / full] : [0, (100 * Math.abs(value)) / full];
    Object.assign(bar.style, { left: `${Math.min(zero, end)}%`, right: `${100 - Math.max(zero, end)}%` });
    setText(figure, labels ? (labels[value] ?? "?") : `${value} ${unit ?? ""}`);
  };
}

on(["panels", "status"], ({ source, panels, status }) => {
  if (source.kind === "room") return;
  const parts = panels ? [...panels.inputs, ...panels.motors] : [];
  const layout = JSON.stringify(parts);
  if (layout !== builtFor) {
    builtFor = layout;
    byId("gauges").replaceChildren();
    gauges = parts.map(gauge);
  }
  const values = status ? [...status.readings, ...status.speeds] : [];
  for (const [index, show] of gauges.entries()) show(values[index]);
});

on(["hub"], ({ hub }) => setText(byId("prints"), hub.prints.join("\n")));
