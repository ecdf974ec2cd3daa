// Under the room, for builds that need them: a slider for each arm, dial or tilt, and the arrow keys as buttons.

import { send } from "../core/connection.js";
import { on } from "../core/store.js";
import { byId, make, setText } from "../dom.js";
import { holdArrow } from "./keyboard.js";

let sliders = [];

function build({ name, span: [min, max], unit }) {
  const [input, figure] = [Object.assign(make("input"), { type: "range", min, max }), make("output")];
  input.oninput = () => send("slide", { name, to: input.valueAsNumber });
  byId("sliders").append(make("label", "", make("b", "", name), input, figure));
  return (value) => {
    if (!input.matches(":active")) input.value = value;
    setText(figure, `${value}${unit}`);
  };
}

on(["source"], ({ source }) => {
  byId("sliders").replaceChildren();
  sliders = (source.sliders ?? []).map(build);
});

on(["has_arrows"], ({ has_arrows }) => {
  byId("arrows").hidden = !has_arrows;
});

on(["slid"], ({ slid }) => {
  for (const [index, show] of sliders.entries()) show(slid[index]);
});

for (const button of byId("arrows").children) {
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    holdArrow(button.dataset.key, true);
  };
  button.onlostpointercapture = () => holdArrow(button.dataset.key, false);
}
