// The lesson in sentences and equations, with advice.

import { byId, make, setText } from "./dom.js";
import { motorName } from "./names.js";
import { on } from "./store.js";

on(["panels"], (state) => {
  const { panels, source } = state;
  // The words were written for a hub, which has numbered motors and one button.
  const forRoom = (text) =>
    text.replace(/motor (\d)/g, (_, number) => motorName(state, number - 1)).replace("Double-click to teach", "Press Teach");
  const paragraphs = (kind, texts = []) => texts.map((text) => make("p", kind, source.kind === "room" ? forRoom(text) : text));
  const lesson = [
    ...paragraphs("sentence", panels?.sentences.map((text) => text.replaceAll(" deg/s", "\u00a0deg/\u2060s"))),
    ...paragraphs("advice", panels?.advice),
    ...paragraphs("equation", panels?.equations),
  ];
  const nothing = make("p", "empty", "Nothing yet. It will turn the five sums into the line that fits the pushes best, and drive by that line.");
  setText(byId("learnt-title"), lesson.length && !panels.is_final ? "What it has learnt so far" : "What it learnt");
  byId("words").replaceChildren(...(lesson.length ? lesson : [nothing]));
});
