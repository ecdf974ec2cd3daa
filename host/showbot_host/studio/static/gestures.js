// What a press, a drag and a release do in the room, for each tool. Mouse, touch and keyboard all come here.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { notify } from "./dom.js";
import { distance, distanceToPath, inside, minus, plus } from "./geometry.js";
import { state, update } from "./store.js";

const REACH_PX = 24; // About a fingertip.
const STROKE_PX = 9;
const MOST_LINE_POINTS = 500;

// The topmost thing there: its kind, its index, and which of its points a drag would move.
export function thingAt(point) {
  const { room, robot, source, tool } = state;
  const reach_mm = REACH_PX / camera.scale;
  const robot_mm = camera.robotRadius(source.build) / camera.scale;
  const isNear = (other) => distance(other, point) < reach_mm;
  const isRobotWithin = (mm) => tool === "move" && distance(robot.at_mm, point) < mm;
  const find = (kind, moves, test) => {
    const index = room[kind].findLastIndex(test);
    return index < 0 ? null : { kind, index, moves };
  };
  if (isRobotWithin(robot_mm)) return { kind: "robot" };
  return (
    find("lamps", ["at_mm"], (lamp) => isNear(lamp.at_mm)) ??
    find("walls", ["from_mm"], (wall) => isNear(wall.from_mm)) ??
    find("walls", ["to_mm"], (wall) => isNear(wall.to_mm)) ??
    find("walls", ["from_mm", "to_mm"], (wall) => distanceToPath([wall.from_mm, wall.to_mm], point) < reach_mm / 2) ??
    (isRobotWithin(robot_mm + 1.5 * reach_mm) ? { kind: "robot" } : null) ??
    (tool === "erase" ? find("lines", [], (line) => distanceToPath(line.points_mm, point) < reach_mm) : null) ??
    find("shades", ["at_mm"], (shade) => distance(shade.at_mm, point) < shade.radius_mm)
  );
}

function add(kind, thing) {
  const things = state.room[kind];
  if (things.length < state.limits.things) send("arrange", { [kind]: [...things, thing] });
  else notify(`A room holds ${state.limits.things} ${kind}. Erase one first.`);
}

function pullRobot(start) {
  const offset = minus(state.robot.at_mm, start);
  return {
    drag(point) {
      send("pull", { to_mm: inside(state.room, plus(point, offset)) });
      return { pull: point };
    },
    release: () => send("pull", { to_mm: null }),
  };
}

function moveThing(start, { kind, index, moves }) {
  const things = state.room[kind];
  return {
    drag(point) {
      const moved = { ...things[index] };
      for (const key of moves) {
        const to_mm = plus(moved[key], minus(point, start));
        // A shade's centre may lie beyond the far walls.
        moved[key] = kind === "shades" ? to_mm.map((mm) => Math.max(mm, 0)) : inside(state.room, to_mm);
      }
      send("arrange", { [kind]: things.map((thing, place) => (place === index ? moved : thing)) });
    },
  };
}

// Each begins a gesture, or gives nothing. `drag` may give a sketch to be drawn meanwhile.
const TOOLS = {
  move(start) {
    const thing = thingAt(start);
    return thing && (thing.kind === "robot" ? pullRobot(start) : moveThing(start, thing));
  },
  lamp: (start) => add("lamps", { at_mm: start }),
  wall(start) {
    const wall = { from_mm: start, to_mm: start };
    return {
      drag: (point) => ({ wall: Object.assign(wall, { to_mm: point }) }),
      release: () => distance(start, wall.to_mm) * camera.scale > STROKE_PX && add("walls", wall),
    };
  },
  line(start) {
    const line = { points_mm: [start] };
    return {
      drag(point) {
        const isFurther = distance(line.points_mm.at(-1), point) * camera.scale > STROKE_PX;
        if (isFurther && line.points_mm.length < MOST_LINE_POINTS) line.points_mm.push(point);
        return { line };
      },
      release: () => add("lines", line),
    };
  },
  erase(start) {
    const thing = thingAt(start);
    if (thing) send("arrange", { [thing.kind]: state.room[thing.kind].filter((_, index) => index !== thing.index) });
  },
};

let gesture;

export function press(point) {
  release();
  gesture = TOOLS[state.tool](inside(state.room, point));
  drag(point);
}

export function drag(point) {
  if (gesture && state.room) update({ sketch: gesture.drag(inside(state.room, point)) ?? {} });
}

export function release() {
  if (state.room) gesture?.release?.();
  gesture = null;
  update({ sketch: null });
}
