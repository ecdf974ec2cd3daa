// Small drawing moves on a canvas, in CSS pixels.

export const INK = "#17213a";
export const FONT = getComputedStyle(document.body).fontFamily;
export const ZOOM = parseFloat(getComputedStyle(document.body).fontSize) / 16; // Above 1 on a large screen.
export const YELLOW = "#ffc933";
export const MODE_COLOURS = { idle: "#1f5fc4", teaching: "#c52f27", running: "#137a3f" };

export function blank(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

export function paint(pen, fill, stroke, lineWidth = 2) {
  if (fill) Object.assign(pen, { fillStyle: fill }).fill();
  if (stroke) Object.assign(pen, { strokeStyle: stroke, lineWidth }).stroke();
}

export function disc(pen, [x, y], radius, ...style) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  paint(pen, ...style);
}

export function box(pen, [x, y], [width, height], rounding, ...style) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, rounding);
  paint(pen, ...style);
}

export function path(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.setLineDash(dashes);
  paint(pen, null, colour, width);
  pen.setLineDash([]);
}

export const segment = (pen, from, to, ...style) => path(pen, [from, to], ...style);

// Centred on the point, but never off the canvas.
export function label(pen, [x, y], text, fill = "#ffffffe6", colour = INK) {
  Object.assign(pen, { font: `600 ${15 * ZOOM}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  const half = pen.measureText(text).width / 2 + 9;
  const left = Math.min(Math.max(x, half + 10), pen.canvas.clientWidth - half - 10);
  const top = Math.min(Math.max(y, 13), pen.canvas.clientHeight - 13);
  box(pen, [left - half, top - 12 * ZOOM], [2 * half, 24 * ZOOM], 12 * ZOOM, fill);
  pen.fillStyle = colour;
  pen.fillText(text, left, top + 1);
}
