// A picture of the user's own mat, on the competition table. The studio's Python is told only its size.

import { on, state } from "../core/store.js";
import { replace, workOnScreen } from "../core/work.js";
import { byId, notify } from "../dom.js";

const MOST_SIDE_PX = 2400; // Of the copy that is kept. The table is never drawn larger.
const [picker, width] = [byId("mat-file"), byId("mat-width")];

async function keptCopy(bitmap) {
  const scale = Math.min(MOST_SIDE_PX / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  // A Blob has no text to compare, so `id` tells one picture from another.
  return {
    blob: await canvas.convertToBlob({ type: "image/webp" }),
    id: Math.random(),
    shape: bitmap.height / bitmap.width,
  };
}

// Gives nothing, and says why, if no table could hold it.
function sizeOf({ shape }, width_mm) {
  const [size_mm, [least, most]] = [[width_mm, Math.round(width_mm * shape)], state.offer.table.mat_span_mm];
  if (size_mm.every((mm) => least <= mm && mm <= most)) return size_mm;
  notify(`That mat would be ${size_mm.join(" by ")} mm. Each side must be from ${least} to ${most} mm.`);
}

export async function openMat(file) {
  const { most_file_bytes: most, table } = state.offer;
  if (file.size > most) return notify(`${file.name} is over ${most / 1e6} MB. Choose a smaller picture of the mat.`);
  const picture = await createImageBitmap(file)
    .then(keptCopy)
    .catch(() => notify(`${file.name} is not a picture that can be read. Choose a PNG or JPEG of the mat.`));
  const mat_mm = picture && sizeOf(picture, Math.round(Math.min(table.size_mm[0], table.size_mm[1] / picture.shape)));
  if (!mat_mm) return;
  const canUndo = await replace("the new mat", { picture, mat_mm }, state.source.is_table ? undefined : table.name);
  notify(`${file.name} is on the table. Type the mat’s real width, so that the distances are true.`, { canUndo });
}

byId("pick-mat").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files[0]) openMat(picker.files[0]);
  picker.value = "";
};
width.onchange = () => {
  const { picture, mat_mm } = workOnScreen();
  const size_mm = sizeOf(picture, Math.round(Number(width.value)));
  if (size_mm) replace("the mat’s new size", { mat_mm: size_mm });
  else width.value = mat_mm[0];
};
byId("drop-mat").onclick = async () => {
  await replace("taking the mat away", { picture: null, mat_mm: null });
  notify("The mat is taken away.", { canUndo: true });
  byId("pick-mat").focus();
};

on(["source"], ({ source }) => {
  byId("mat").hidden = !source.is_table;
  byId("mat-size").hidden = !source.mat_mm;
  if (source.mat_mm) [width.value, byId("mat-depth").textContent] = source.mat_mm;
});
