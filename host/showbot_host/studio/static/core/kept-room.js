// One tab's copy of a room's `work`, with the steps that `undo` and `redo` would take, and how it is stored.
// A tab never writes over what it has not seen: what another tab made meanwhile goes under Undo.

import { read, rewrite } from "./browser-storage.js";

// A lesson, a recording and an opened room are the text of their files. `things` is what was drawn.
export const SETTING = { scenario: "", picture: null, mat_mm: null }; // Reset leaves these.
export const BLANK = { ...SETTING, things: null, lesson: "", start: null, is_draft: false, recording: "" };
const MADE_BY_HAND = [...Object.keys(SETTING), "things", "lesson"];
const MOST_STEPS = 30;

export const partOf = (work, keys) => Object.fromEntries(keys.map((key) => [key, work[key]]));
export const isSame = (part, work) =>
  Object.entries(part).every(([key, value]) => JSON.stringify(value) === JSON.stringify(work[key]));

export class KeptRoom {
  #author = Math.random(); // Tells this copy from any other.
  #stored; // What was made by hand, as this copy last read or wrote it.
  #hasNewSteps = false;

  static async open(name) {
    const [{ author, ...work } = {}, steps] = await read(name, `${name}/steps`);
    const room = Object.assign(new KeptRoom(), { name, work: { ...BLANK, ...work }, undo: [], redo: [], ...steps });
    room.#stored = partOf(room.work, MADE_BY_HAND);
    return room;
  }

  setSteps({ undo = this.undo, redo = this.redo }) {
    [this.undo, this.redo, this.#hasNewSteps] = [undo.slice(-MOST_STEPS), redo, true];
  }

  // Gives whether it found another tab's work, and put that under Undo.
  async store() {
    const stepsKey = `${this.name}/steps`;
    let hasMerged = false;
    await rewrite([this.name, stepsKey], ({ author, ...stored } = {}, steps = { undo: [] }) => {
      const theirs = { ...BLANK, ...stored };
      if (author !== undefined && !isSame(this.#stored, theirs)) {
        if (isSame(this.#stored, this.work)) return {}; // This tab has only driven, or stood.
        hasMerged = !isSame(partOf(theirs, MADE_BY_HAND), this.work);
        if (hasMerged) this.#putUnderUndo(theirs, author, steps.undo);
      }
      const changes = { [this.name]: { ...this.work, author: this.#author } };
      if (this.#hasNewSteps) changes[stepsKey] = { undo: this.undo, redo: this.redo };
      [this.#stored, this.#hasNewSteps] = [partOf(this.work, MADE_BY_HAND), false];
      return changes;
    });
    return hasMerged;
  }

  // Each tab's own steps lead back through its earlier work, so two that take turns need not fill the list.
  #putUnderUndo(work, author, theirSteps) {
    const steps = [...theirSteps, ...this.undo].filter((step) => ![author, this.#author].includes(step.author));
    const unique = new Map(steps.map((step) => [JSON.stringify(step), step]));
    const theirs = { label: "to the other tab’s work", part: { ...work, is_draft: false }, author };
    this.setSteps({ undo: [...unique.values(), theirs] });
  }
}
