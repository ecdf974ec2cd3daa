// What the user has made in each room: kept in the browser as it changes, with Undo wherever a part is replaced.
// A lesson, a recording and an opened room are the text of their files. `things` is what was drawn.

import { send } from "./connection.js";
import { put, take } from "./shelf.js";
import { on, state, update } from "./store.js";

const BLANK = { scenario: "", things: null, lesson: "", recording: "" };
const MOST_STEPS = 30;
const KEEP_EVERY_MS = 1000;
const tabs = new BroadcastChannel(`showbot ${new URL(".", location).pathname}`);
let place; // The room's name, with its `work`, `undo` and `redo`.
let visit = 0;
let isDraft = false; // The lesson is still being taught, and Undo already holds the one before it.
let isGesture = false; // The same, for the thing that is being dragged.
let timer;

const isSame = (part, work) =>
  Object.entries(part).every(([key, value]) => JSON.stringify(value) === JSON.stringify(work[key]));
const partOf = (work, keys) => Object.fromEntries(keys.map((key) => [key, work[key]]));

function keepWork() {
  clearTimeout(timer);
  timer = null;
  put(place.name, place.work);
}

function keepSteps() {
  const { name, undo, redo } = place;
  put(`${name}/steps`, { undo, redo });
  update({ history: { undo: undo.at(-1)?.label, redo: redo.at(-1)?.label } });
}

function remember(label, part) {
  place.undo = [...place.undo, { label, part }].slice(-MOST_STEPS);
  place.redo = [];
  keepSteps();
}

async function moveTo(name) {
  if (timer) keepWork();
  visit += 1; // Whatever is still on its way belongs to the last room.
  const [work, steps] = await Promise.all([take(name), take(`${name}/steps`)]);
  place = { name, work: { ...BLANK, ...work }, undo: [], redo: [], ...steps };
  keepSteps();
  if (location.hash.slice(1) !== name) history[location.hash ? "pushState" : "replaceState"](null, "", `#${name}`);
  put("/last", name);
}

function begin() {
  [visit, isDraft] = [visit + 1, false];
  send("enter", { source: place.name, visit, work: place.work });
}

export async function enter(name) {
  await moveTo(name);
  begin();
}

// Where the command line, the address or the last visit says.
export async function resume() {
  const { first, sources } = state.offer;
  const names = [place?.name, first, location.hash.slice(1), await take("/last"), ...Object.keys(sources)];
  return enter(names.find((name) => Object.hasOwn(sources, name)));
}

export async function replace(label, part, name = place.name) {
  if (name !== place.name) await moveTo(name);
  if (!isSame(part, place.work)) remember(label, partOf(place.work, Object.keys(part)));
  Object.assign(place.work, part);
  keepWork();
  begin();
}

export const reset = () => replace("Reset", { ...BLANK, scenario: place.work.scenario });
export const lessonOnScreen = () => place.work.lesson;

// `from` and `to` are "undo" and "redo", in either order.
export function step(from, to) {
  const { label, part } = place[from].pop() ?? {};
  if (!part) return;
  place[to].push({ label, part: partOf(place.work, Object.keys(part)) });
  Object.assign(place.work, part);
  keepSteps();
  keepWork();
  if (Object.keys(part).join() === "things" && part.things) send("arrange", { things: part.things });
  else begin();
}

export function arrange(changes) {
  const before = place.work.things ?? state.room.things;
  if (!isGesture) remember("the change to the room", { things: before });
  isGesture = Boolean(state.sketch);
  place.work.things = { ...before, ...changes };
  if (isGesture) timer ??= setTimeout(keepWork, KEEP_EVERY_MS);
  else keepWork();
  send("arrange", { things: place.work.things });
}

on(["sketch"], ({ sketch }) => {
  if (isGesture && !sketch) keepWork();
  isGesture &&= Boolean(sketch);
});

on(["made"], ({ made }) => {
  if (made.visit !== visit) return;
  const { work } = place;
  work.recording += made.recorded;
  if (made.lesson === null || (made.is_draft === isDraft && (isDraft || made.lesson === work.lesson))) {
    work.lesson = made.lesson ?? work.lesson;
    timer ??= setTimeout(keepWork, KEEP_EVERY_MS);
    return;
  }
  if (!isDraft) remember("the teaching", { lesson: work.lesson });
  [work.lesson, isDraft] = [made.lesson, made.is_draft];
  if (!isDraft && isSame(place.undo.at(-1)?.part ?? BLANK, work)) place.undo.pop(); // It came to nothing.
  keepSteps();
  keepWork();
  if (!isDraft) tabs.postMessage({ name: place.name, lesson: work.lesson });
});

// This tab may write over what another has just taught in the same room, so it keeps that under Undo.
tabs.onmessage = ({ data: { name, lesson } }) => {
  if (name === place?.name && lesson !== place.work.lesson) remember("to the other tab’s lesson", { lesson });
};

addEventListener("popstate", () => {
  const name = location.hash.slice(1);
  if (place && name !== place.name && Object.hasOwn(state.offer.sources, name)) enter(name);
});
document.addEventListener("visibilitychange", () => timer && keepWork());
