// Files in and out, always as content: the studio's Python is never told a path.

import { fromBase64, toBase64 } from "../core/bytes.js";
import { send } from "../core/connection.js";
import { on, state } from "../core/store.js";
import { replace } from "../core/work.js";
import { byId, clearNotices, notify } from "../dom.js";
import { openMat } from "./mat.js";

const picker = byId("file");

async function openFile(file) {
  if (file.type.startsWith("image/")) return openMat(file);
  const most = state.offer.most_file_bytes;
  if (file.size > most) {
    return notify(
      `${file.name} is over ${most / 1e6} MB. Open a recording that long with “showbot studio --replay FILE”.`,
    );
  }
  const content = await file.arrayBuffer().catch(() => notify(`${file.name} could not be read. Choose it again.`));
  if (!content) return;
  const { loaded } = await send("load", { name: file.name, content: toBase64(new Uint8Array(content)) });
  if (!loaded) return;
  const canUndo = await replace(`opening ${file.name}`, loaded.work, loaded.source);
  const replaced = canUndo ? ", in place of what was there" : "";
  notify(`${file.name} is open in “${state.offer.sources[loaded.source]}”${replaced}.`, { canUndo });
  if (loaded.warning) notify(loaded.warning);
  if (loaded.is_pasted) send("seek", { seconds: 1e9 });
}

// A room goes first, so that a lesson that comes with it opens there.
async function openFiles(files) {
  if (!state.source) return;
  clearNotices();
  const isRoom = (file) => /\.toml$/i.test(file.name);
  for (const file of [...files].sort((a, b) => isRoom(b) - isRoom(a))) await openFile(file);
}

function openText(text) {
  byId("connect").close();
  openFiles([new File([text], "The pasted text")]);
}

byId("pick").onclick = () => picker.click();
picker.onchange = () => {
  openFiles(picker.files);
  picker.value = "";
};

// Left to itself, the browser would leave the page to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});

addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text && !event.target.matches?.("textarea, input[type=number]")) openText(text);
});
byId("read-pasted").onclick = () => openText(byId("pasted").value);

for (const button of document.querySelectorAll("[data-saves]")) {
  button.onclick = () => {
    byId("save").close();
    send("download", { what: button.dataset.saves, hub: byId("hubs").value });
  };
}

on(["downloads"], ({ downloads }) => {
  for (const [name, content] of Object.entries(downloads)) {
    const href = URL.createObjectURL(new Blob([fromBase64(content)]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
});

on(["source"], ({ offer }) => {
  const choice = byId("hubs");
  if (choice.length) return;
  choice.append(...Object.entries(offer.hubs).map(([name, title]) => new Option(title, name, false, name === "prime")));
});
