// Fits the room to its box on the page, and converts between millimetres and CSS pixels.

import { state } from "../core/store.js";
import { ZOOM } from "../pen.js";

const MARGIN_PX = 7;
const LEAST_ROBOT_PX = 19 * ZOOM; // In a large room it is drawn larger than life.
const LARGEST_WHOLE_MM = 4400; // Of a larger room, only a part is shown, which follows the robot.
const PART_MM = [1800, 1200];

export const camera = {
  scale: 1,

  fit(box, size_mm) {
    const shown_mm = Math.max(...size_mm) > LARGEST_WHOLE_MM ? PART_MM : size_mm;
    this.box = [box.clientWidth, box.clientHeight];
    this.scale = Math.max(Math.min(...this.box.map((px, axis) => (px - 2 * MARGIN_PX) / shown_mm[axis])), 0.001);
    this.size = size_mm.map((mm) => mm * this.scale);
    this.corner = this.box.map((_, axis) => this.kept(this.corner?.[axis] ?? 0, axis));
  },

  // A room that fits is centred. One that does not leaves no gap at either side.
  kept(corner_px, axis) {
    const spare_px = this.box[axis] - this.size[axis];
    return spare_px > 0 ? spare_px / 2 : Math.min(Math.max(corner_px, spare_px - MARGIN_PX), MARGIN_PX);
  },

  // Slides a little, if the point is out of the middle of the view. Says whether it did.
  follow(point_mm) {
    const before = this.corner;
    this.corner = this.toPixels(point_mm).map((px, axis) => {
      const wanted_px = Math.min(Math.max(px, 0.3 * this.box[axis]), 0.55 * this.box[axis]);
      return this.kept(before[axis] + Math.trunc((wanted_px - px) / 6), axis);
    });
    return `${before}` !== `${this.corner}`;
  },

  toPixels([x, y]) {
    return [this.corner[0] + x * this.scale, this.corner[1] + this.size[1] - y * this.scale];
  },

  toRoom([left, top]) {
    return [(left - this.corner[0]) / this.scale, (this.corner[1] + this.size[1] - top) / this.scale];
  },

  robotRadius(build) {
    return Math.max(
      build.radius_mm * this.scale,
      LEAST_ROBOT_PX * (build.motors.length && !state.source.is_table ? 2 : 1),
    );
  },
};
