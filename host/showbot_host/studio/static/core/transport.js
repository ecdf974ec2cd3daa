// Reaches the studio's Python on the local server. A built site has browser/site/core/transport.js in this file's place.

const STOPPED =
  "It was stopped, or this computer went to sleep. If its terminal has closed, run “showbot studio” again.";

export function open(receive, fail) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => receive(event.data);
  socket.onclose = (event) => fail(event.reason || STOPPED);
  return (request) => socket.readyState === WebSocket.OPEN && socket.send(request);
}
