// The page's state, in named parts. Most come from the server; `tool`, `sketch` and `cursor` are the page's own.

export const state = { tool: "move" };
const listeners = [];

export function on(names, listener) {
  listeners.push({ names, listener });
}

export function update(parts) {
  Object.assign(state, parts);
  for (const { names, listener } of listeners) {
    if (state.source && names.some((name) => name in parts)) listener(state);
  }
}
