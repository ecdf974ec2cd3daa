// Takes the room's place for a real or recorded robot: a gauge for each sensor and motor, and what it printed.

import { byId, make, setText } from "./dom.js";
import { inputName } from "./names.js";
import { on } from "./store.js";

const FULL_SPEED_DPS = 1000;
let gauges = [];
let builtFor;

function gauge(name, isMotor) {
  const [bar, figure] = [make("i"), make("b")];
  let full = isMotor ? FULL_SPEED_DPS : 100;
  byId("gauges").append(make("span", "", name), make("div", isMotor ? "gauge motor" : "gauge", bar), figure);
  return (value = 0) => {
    full = Math.max(full, Math.abs(value));
    const [zero, end] = isMotor ? [50, 50 + (50 * value) / full] : [0, (100 * Math.abs(value)) / full];
    Object.assign(bar.style, { left: `${Math.min(zero, end)}%`, right: `${100 - Math.max(zero, end)}%` });
    setText(figure, isMotor ? `${value} deg/s` : `${value}`);
  };
}

on(["panels", "status"], ({ source, panels, status }) => {
  if (source.kind === "room") return;
  const [inputs, motors] = [panels?.inputs.map(inputName) ?? [], panels?.motors ?? []];
  const layout = JSON.stringify([inputs, motors]);
  if (layout !== builtFor) {
    builtFor = layout;
    byId("gauges").replaceChildren();
    gauges = [...inputs.map((name) => gauge(name, false)), ...motors.map((name) => gauge(name, true))];
  }
  const values = status ? [...status.readings, ...status.speeds] : [];
  gauges.forEach((show, index) => show(values[index]));
});

on(["hub"], ({ hub }) => setText(byId("prints"), hub.prints.join("\n")));
