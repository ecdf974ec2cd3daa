// What the user has made in the room on screen: kept as it changes, with Undo wherever a part is replaced.

import { notify, withdrawUndo } from "../dom.js";
import { read, rewrite } from "./browser-storage.js";
import { send } from "./connection.js";
import { BLANK, isSame, KeptRoom, partOf, SETTING } from "./kept-room.js";
import { on, state, update } from "./store.js";

const KEEP_EVERY_MS = 1000;
const LESSON = ["lesson", "start"];
const TEACHING = "the teaching";
let room;
let visit = 0;
let isGesture = false; // A thing is being dragged, and Undo already holds the room before that.
let timer;

const showSteps = () => update({ history: { undo: room.undo.at(-1)?.label, redo: room.redo.at(-1)?.label } });
const offerUndo = (text) => notify(text, { canUndo: true });

async function keep() {
  clearTimeout(timer);
  timer = null;
  showSteps();
  const kept = room;
  if ((await kept.store()) && kept === room) {
    showSteps();
    offerUndo("Another tab has worked in this room too. Undo brings its work here.");
  }
}

function keepSoon() {
  timer ??= setTimeout(keep, KEEP_EVERY_MS);
}

function remember(label, part) {
  room.setSteps({ undo: [...room.undo, { label, part }], redo: [] });
}

async function moveTo(name) {
  visit += 1; // Whatever is still on its way belongs to the last room.
  if (timer) await keep();
  withdrawUndo(); // It was offered for that room too.
  room = await KeptRoom.open(name);
  showSteps();
  if (location.hash.slice(1) !== name) history[location.hash ? "pushState" : "replaceState"](null, "", `#${name}`);
  rewrite([], () => ({ "/last": name }));
}

function begin(details) {
  visit += 1;
  send("enter", { source: room.name, visit, work: { ...room.work, picture: undefined, ...details } });
}

// Undo has held the earlier lesson since the teaching began. Gives it if there is a new one, or else null.
function endTeaching() {
  const step = room.undo.findLast(({ label }) => label === TEACHING);
  const isChanged = Boolean(step) && step.part.lesson !== room.work.lesson;
  room.setSteps({ undo: [...room.undo.filter((each) => each !== step), ...(isChanged ? [step] : [])] });
  room.work.is_draft = false;
  if (step && !isChanged) Object.assign(room.work, step.part);
  return isChanged ? step.part.lesson : null;
}

export async function enter(name) {
  await moveTo(name);
  const wasDraft = room.work.is_draft;
  const earlier = wasDraft ? endTeaching() : null;
  if (earlier) offerUndo("A lesson was cut off half taught, and has replaced the one before it.");
  begin({ is_draft: earlier !== null }); // The recording's last pushes belong to the lesson only if it is a new one.
  if (wasDraft) keep();
}

// Where the command line, the address or the last visit says.
export async function resume() {
  const { first, sources } = state.offer;
  const names = [room?.name, first, location.hash.slice(1), ...(await read("/last")), ...Object.keys(sources)];
  return enter(names.find((name) => Object.hasOwn(sources, name)));
}

// Gives whether anything was there before.
export async function replace(label, part, name = room.name) {
  if (name !== room.name) await moveTo(name);
  if (room.work.is_draft) endTeaching();
  const before = partOf(room.work, Object.keys(part));
  const isChanged = !isSame(part, before);
  if (isChanged) remember(label, before);
  Object.assign(room.work, part);
  keep();
  begin();
  return isChanged && !isSame(before, BLANK);
}

export async function reset() {
  const { lesson, things } = room.work;
  await replace("Reset", { ...BLANK, ...partOf(room.work, Object.keys(SETTING)) });
  if (lesson || things) offerUndo(`Reset has cleared ${lesson ? "the lesson and the room" : "the room"}.`);
}

export const workOnScreen = () => room.work;

// `from` and `to` are "undo" and "redo", in either order.
export function step(from, to) {
  const { label, part } = room[from].at(-1) ?? {};
  if (!part) return;
  const keys = Object.keys(part);
  room.setSteps({ [from]: room[from].slice(0, -1), [to]: [...room[to], { label, part: partOf(room.work, keys) }] });
  Object.assign(room.work, part);
  if (keys.join() === "things" && part.things) send("arrange", { things: part.things });
  else {
    room.work.is_draft = false;
    begin();
  }
  keep();
}

export function arrange(changes) {
  const before = room.work.things ?? state.room.things;
  if (!isGesture) remember("the change to the room", { things: before });
  isGesture = Boolean(state.sketch);
  room.work.things = { ...before, ...changes };
  if (isGesture) keepSoon();
  else keep();
  send("arrange", { things: room.work.things });
}

on(["sketch"], ({ sketch }) => {
  if (isGesture && !sketch) keep();
  isGesture &&= Boolean(sketch);
});

on(["made"], ({ made: { taught, recorded, is_addition, ...made } }) => {
  if (made.visit !== visit) return;
  const { work } = room;
  const isBeginning = !work.is_draft && (taught.is_draft || (taught.lesson ?? work.lesson) !== work.lesson);
  if (isBeginning) remember(taught.is_draft ? TEACHING : "the correction", partOf(work, LESSON));
  const isEnding = work.is_draft && taught.is_draft === false;
  Object.assign(work, taught, { recording: work.recording + recorded });
  if (isEnding && endTeaching() && !is_addition) offerUndo("The new lesson has replaced the one before it.");
  if (isBeginning || isEnding) keep();
  else keepSoon();
});

addEventListener("popstate", () => {
  const name = location.hash.slice(1);
  if (room && name !== room.name && Object.hasOwn(state.offer.sources, name)) enter(name);
});
document.addEventListener("visibilitychange", () => timer && keep());
