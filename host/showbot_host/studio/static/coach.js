// The hint above the room: what is happening, and what to do next.

import { byId, setText } from "./dom.js";
import { isInShade } from "./geometry.js";
import { on } from "./store.js";

const BADGES = { idle: "Waiting", teaching: "Learning", running: "Driving", trouble: "Problem" };
const TOOL_HINTS = {
  lamp: ["Click to put down a lamp.", "Choose Move to drag it about."],
  wall: ["Drag to build a wall.", "Choose Move to drag it, or either of its ends."],
  line: ["Drag to draw a line on the floor.", "The robot in the room “Follow line” looks down and can see it."],
  erase: ["Click a lamp, shade, wall or line to remove it.", "Reset brings the whole room back."],
};
const lowered = (text) => text[0].toLowerCase() + text.slice(1);

// Each gives the hint, its detail and perhaps the button to press next.
function inRoom(state) {
  const { source, hub, task, pace, tool } = state;
  const goal = `A robot that ${lowered(source.description)}`;
  if (pace.paused) return ["Time has stopped.", "Move anything you like, then press Pause again."];
  if (tool in TOOL_HINTS) return TOOL_HINTS[tool];
  if (!hub.mode) return ["Waking the robot…", ""];
  if (task === "showing") return ["Watch the hand teach it. Fast hurries it along.", goal];
  if (task === "carrying") return ["Back to where the lesson began…", ""];
  if (task === "pressing") return ["One moment…", ""];
  if (hub.mode === "teaching") return whileTeaching(state, goal);
  if (hub.mode === "running") {
    if (hub.word === "steady") return ["It drives, but takes no notice of its sensors.", "Press Teach more, and show it a change."];
    const invitation = source.is_first_room
      ? "Drop it back in the light, or drag the shade off it."
      : "Pick it up and put it somewhere new, or change the room.";
    return ["Look, no hands: it drives by itself!", invitation];
  }
  if (hub.word === "nothing") return ["It was not pushed, so it learnt nothing.", "Press Teach, drag the robot, then press Go.", "teach"];
  if (hub.has_lesson) return ["Stopped. It still knows its lesson.", "Go drives on, Teach more adds to the lesson, and Teach starts afresh."];
  if (source.is_first_room) return ["This robot knows nothing yet. Press Teach.", "It has two wheels and one eye. You will show it what to do.", "teach"];
  return ["Press Teach and push it, or Show me to watch.", goal, "teach"];
}

function whileTeaching({ source, room, robot }, goal) {
  if (!source.is_first_room || !room.shades.length) return ["Drag the robot as it should drive, then press Go.", goal];
  if (isInShade(room, robot.at_mm)) return ["Let it rest there. Now press Go.", "You have shown it: move in the light, stay still in the dark.", "go"];
  return ["Drag the robot into the shade.", "It feels its wheels turn, and notes how bright it is."];
}

function onHub({ source, hub, task }) {
  const isReplay = source.kind === "replay";
  if (task === "finished") {
    return [isReplay ? "That was the whole recording. Reset plays it again." : "Press the hub’s button to start its program.", source.name];
  }
  const hints = isReplay
    ? { idle: "The robot is waiting.", teaching: "Someone is pushing the robot.", running: "The robot drives by itself." }
    : { idle: "Click the hub’s button to teach it.", teaching: "Push the robot, then click its button again.", running: "It drives by itself. A click stops it." };
  return [hints[hub.mode] ?? (isReplay ? "Waiting for the robot to speak…" : "Click the hub’s button: readings start with its next mode."), source.name];
}

on(["hub", "task", "pace", "tool", "trouble", "robot", "room"], (state) => {
  const { source, hub, pace, task, trouble } = state;
  const [hint, detail, next] = trouble ? ["Something went wrong.", trouble] : (source.kind === "room" ? inRoom : onHub)(state);
  const mode = trouble ? "trouble" : (task !== "finished" && hub.mode) || "idle";
  if (byId("stage").dataset.mode !== mode) byId("stage").dataset.mode = mode;
  setText(byId("badge"), pace.paused ? "Paused" : BADGES[mode]);
  setText(byId("hint"), hint);
  setText(byId("detail"), detail);
  for (const id of ["teach", "go"]) byId(id).classList.toggle("next", id === next);
});
