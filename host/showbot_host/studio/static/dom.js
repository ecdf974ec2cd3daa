// Making elements. Text only ever goes in as text, because names come from files and hubs.

export const byId = (id) => document.getElementById(id);

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// A live region would read out the same words again.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function notify(text) {
  const notice = byId("notice");
  notice.hidden = !text;
  notice.firstElementChild.textContent = text;
}
