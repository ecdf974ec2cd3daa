// The page's state, in named parts. Most come from the studio's Python; OWN and `history` and `link` are the page's.

const OWN = { tool: "move", sketch: null, cursor: null };
export const state = { ...OWN };
const listeners = [];

export function on(names, listener) {
  listeners.push({ names, listener });
}

export function update(parts) {
  const changes = "source" in parts ? { ...OWN, room: null, robot: null, has_arrows: false, ...parts } : parts;
  Object.assign(state, changes);
  for (const { names, listener } of listeners) {
    if (state.source && names.some((name) => name in changes)) listener(state);
  }
}
