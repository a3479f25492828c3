// The whole path of an arrow. Where arrows meet, one line stops and another carries both to the block.

import { makeSvg } from "lozenge/dom";

/** @typedef {{ x: number, y: number }} Point */

/**
 * Draws over an arrow and its head, in a group that the caller removes.
 * @param {SVGSVGElement} picture
 * @param {number} arrow
 */
export function lightArrow(picture, arrow) {
  const first = picture.querySelector(`[data-arrow="${arrow}"]`);
  if (!(first instanceof SVGPolylineElement)) return undefined;
  const lines = [...picture.querySelectorAll("polyline")];
  const others = lines.filter((line) => line !== first && line.dataset.to === first.dataset.to);
  const points = continued(
    [...first.points],
    others.map((line) => [...line.points]),
  );

  const line = makeSvg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  const { x, y } = points[points.length - 1];
  const head = picture.querySelector(`.head[d^="M${x},${y} "]`);
  const group = makeSvg("g", { class: "taken" }, line, head?.cloneNode() ?? "");
  // In a drawing for editing, the buttons on the arrows stay on top.
  picture.querySelector(".flow")?.insertBefore(group, picture.querySelector(".gap"));
  return group;
}

/**
 * @param {Point[]} points
 * @param {Point[][]} others
 * @returns {Point[]}
 */
function continued(points, others) {
  const end = points[points.length - 1];
  for (const other of others) {
    const next = other.findIndex((to, at) => at > 0 && isOnTheWay(end, other[at - 1], to));
    if (next > 0)
      return continued(
        [...points, ...other.slice(next)],
        others.filter((it) => it !== other),
      );
  }
  return points;
}

/**
 * Lines run only across and down, so the distances add up exactly.
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function isOnTheWay(point, from, to) {
  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const left = distance(point, to);
  return left > 0 && distance(from, point) + left === distance(from, to);
}
