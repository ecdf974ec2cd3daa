// The line to the server.

import { byId, notify } from "./dom.js";
import { update } from "./store.js";

const STOPPED =
  "It was stopped, or this computer went to sleep. If its terminal has closed, run “showbot studio” again. " +
  "The robot will have forgotten its lesson.";
let socket;

export function send(command, details) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: command, ...details }));
}

export function connect() {
  if (socket && socket.readyState !== WebSocket.CLOSED) return;
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => {
    const parts = JSON.parse(event.data);
    const isNewSource = "menu" in parts;
    if (isNewSource || "notice" in parts) notify(parts.notice ?? "");
    update(isNewSource ? { room: null, robot: null, sketch: null, cursor: null, tool: "move", ...parts } : parts);
  };
  socket.onopen = () => byId("lost").close();
  socket.onclose = (event) => {
    byId("lost-reason").textContent = event.reason || STOPPED;
    byId("lost").showModal();
  };
}

byId("reconnect").onclick = connect;
// Escape would leave a page that looks alive.
byId("lost").onclose = () => socket.readyState === WebSocket.OPEN || byId("lost").showModal();
