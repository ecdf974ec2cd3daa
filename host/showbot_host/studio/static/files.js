// Files in and out, always as content: the server is never told a path.

import { send } from "./connection.js";
import { byId, notify } from "./dom.js";
import { on, state } from "./store.js";

const picker = byId("file");

byId("pick").onclick = () => picker.click();

picker.onchange = () => {
  const [file] = picker.files;
  picker.value = "";
  if (!file) return;
  const most = state.limits.upload_bytes;
  if (file.size > most) return notify(`${file.name} is over ${most / 1e6} MB. Open it with “showbot studio --replay FILE”.`);
  const reader = new FileReader();
  reader.onload = () => send("replay", { name: file.name, content: reader.result.split("base64,")[1] ?? "" });
  reader.onerror = () => notify(`${file.name} could not be read. Choose it again.`);
  reader.readAsDataURL(file);
};

for (const button of document.querySelectorAll("[data-saves]")) {
  button.onclick = () => {
    send("download", { what: button.dataset.saves, hub: byId("hubs").value });
    byId("save").close();
  };
}

on(["menu"], ({ hubs }) => {
  const choice = byId("hubs");
  if (choice.length) return;
  choice.append(...Object.entries(hubs).map(([name, title]) => new Option(title, name, false, name === "prime")));
});

on(["download"], ({ download }) => {
  const bytes = Uint8Array.from(atob(download.content), (letter) => letter.charCodeAt(0));
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: download.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
});
