// Fits the room to its box on the page, and converts between millimetres and CSS pixels.

import { ZOOM } from "./pen.js";

const MARGIN_PX = 7;
const LEAST_ROBOT_PX = 19 * ZOOM; // In a large room it is drawn larger than life.

export const camera = {
  scale: 1,

  fit(box, [width_mm, depth_mm]) {
    const [width, height] = [box.clientWidth, box.clientHeight];
    this.scale = Math.max(Math.min((width - 2 * MARGIN_PX) / width_mm, (height - 2 * MARGIN_PX) / depth_mm), 0.001);
    this.size = [width_mm * this.scale, depth_mm * this.scale];
    this.corner = [(width - this.size[0]) / 2, (height - this.size[1]) / 2];
  },

  toPixels([x, y]) {
    return [this.corner[0] + x * this.scale, this.corner[1] + this.size[1] - y * this.scale];
  },

  toRoom([left, top]) {
    return [(left - this.corner[0]) / this.scale, (this.corner[1] + this.size[1] - top) / this.scale];
  },

  robotRadius(build) {
    return Math.max(build.radius_mm * this.scale, LEAST_ROBOT_PX);
  },
};
