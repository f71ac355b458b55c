/** The points of `data.points`, each as the text that pyml/workbench/data/load.py reads: `1.5,-2,A`. */
import type { Scales } from "../../../charts/Grips";
import type { Axis } from "../../../engine/messages";

export const CLASSES = [..."ABCDEF"];
export const MOST_POINTS = 5000;
/** The longest setting that Python takes. */
const MOST_LETTERS = 100_000;

export interface Place {
  x: number;
  y: number;
}

export interface Frame {
  x: Axis;
  y: Axis;
}

export interface Pixel {
  left: number;
  top: number;
}

export const pointsIn = (text = "") => text.split(";").filter(Boolean);

export const fitInALink = (points: string[]) =>
  points.length <= MOST_POINTS && points.join(";").length <= MOST_LETTERS;

/** The label is empty for a point without one. */
export function read(point: string): Place & { label: string } {
  const [x, y, label = ""] = point.split(",");
  return { x: Number(x), y: Number(y), label };
}

/** Keeps about as many decimals as a pixel can tell apart, so that the link stays short. */
export function written({ x, y }: Place, label: string, frame: Frame): string {
  const rounded = (value: number, { domain: [low, high] }: Axis) => {
    const decimals = Math.ceil(Math.log10(500 / (high - low)));
    return Number(value.toFixed(Math.min(Math.max(decimals, 0), 100)));
  };
  return [rounded(x, frame.x), rounded(y, frame.y), ...(label ? [label] : [])].join(",");
}

export const pixelOf = ({ x, y }: Place, scales: Scales): Pixel => ({
  left: scales.x.apply(x),
  top: scales.y.apply(y),
});

export const gap = (one: Pixel, other: Pixel) => Math.hypot(one.left - other.left, one.top - other.top);

/** How far a pixel is from the nearest part of the straight way between two others. */
export function gapToWay(pixel: Pixel, from: Pixel, to: Pixel): number {
  const [across, down] = [to.left - from.left, to.top - from.top];
  const along =
    ((pixel.left - from.left) * across + (pixel.top - from.top) * down) / (gap(from, to) ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return gap(pixel, { left: from.left + share * across, top: from.top + share * down });
}

/** The position of the nearest point within `reach` pixels, if there is one. */
export function nearest(points: string[], pixel: Pixel, reach: number, scales: Scales): number | undefined {
  const gaps = points.map((point) => gap(pixelOf(read(point), scales), pixel));
  const least = Math.min(...gaps);
  return least <= reach ? gaps.lastIndexOf(least) : undefined;
}
