// What the page calls the robot's parts.

export const motorName = ({ source, panels }, motor) =>
  source.kind === "room" ? ["left wheel", "right wheel"][motor] : panels.motors[motor];

export const inputName = ({ name, is_event }) => (is_event ? `ms since ${name}` : name);
