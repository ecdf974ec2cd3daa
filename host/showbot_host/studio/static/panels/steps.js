// A route's steps. Each opens into its two numbers, with buttons to change or delete it.

import { send } from "../core/connection.js";
import { on, state, update } from "../core/store.js";
import { replace } from "../core/work.js";
import { byId, make, notify } from "../dom.js";

const list = byId("route-steps");
let builtFor;
let isEditing = false; // Until the page has the changed route, a step's number may mean another step.

async function edit(number, to) {
  if (isEditing) return;
  isEditing = true;
  const { edited } = await send("edit", { number, to });
  isEditing = Boolean(edited);
  if (edited && (await replace(`the change to step ${number}`, edited)) && !to) {
    notify(`Step ${number} is deleted. The later steps go on from where it began.`, { canUndo: true });
  }
}

on(["source"], () => {
  isEditing = false;
});

function editor(fields, number) {
  const inputs = fields.map(([, value]) => Object.assign(make("input"), { type: "number", required: true, value }));
  const remove = Object.assign(make("button", "", "Delete"), { type: "button" });
  const labels = inputs.map((input, index) => make("label", "", input, fields[index][0]));
  const form = make("form", "", ...labels, make("button", "main", "Change"), remove);
  for (const input of inputs) Object.assign(input, { min: -99999, max: 99999 });
  remove.onclick = (event) => event.detail > 1 || edit(number, null);
  form.onsubmit = (event) => {
    event.preventDefault();
    edit(
      number,
      inputs.map((input) => input.valueAsNumber),
    );
  };
  return form;
}

function row({ words, fields }, index, canEdit) {
  if (!canEdit) return make("li", "", make("p", "", words));
  const details = make("details", "", make("summary", "", words), editor(fields, index + 1));
  Object.assign(details, { name: "step", open: index === state.chosen_step });
  details.ontoggle = () => update({ chosen_step: [...list.children].findIndex((each) => each.firstChild.open) });
  return make("li", "", details);
}

on(["panels"], ({ panels, source }) => {
  const steps = panels?.steps;
  const canEdit = source.kind === "room" && panels?.is_final;
  const wanted = JSON.stringify([steps, canEdit]);
  if (wanted === builtFor) return;
  builtFor = wanted;
  const focused = [...list.children].findIndex((each) => each.contains(document.activeElement));
  if (!canEdit || steps?.length !== list.children.length) update({ chosen_step: -1 });
  document.body.classList.toggle("has-route", Boolean(steps));
  list.replaceChildren(...(steps ?? []).map((step, index) => row(step, index, canEdit)));
  byId("no-steps").hidden = Boolean(steps?.length);
  if (focused >= 0) (list.children[focused] ?? list.lastChild)?.querySelector("summary")?.focus();
});
