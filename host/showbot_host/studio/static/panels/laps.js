// Under a room with a line: the latest lap times, before, during and after a practice.

import { on } from "../core/store.js";
import { byId, make } from "../dom.js";

const lapsOf = ([kind, laps_s]) =>
  make("span", "", `${kind}: `, make("b", "", `${laps_s.map((each) => each.toFixed(1)).join(", ")}\u00a0s`));

on(["source"], ({ source }) => {
  byId("practice").hidden = !source.has_laps;
});

on(["laps"], ({ laps }) => {
  byId("laps").replaceChildren(...(laps.length ? laps.map(lapsOf) : ["Lap times appear here as it drives round."]));
});
