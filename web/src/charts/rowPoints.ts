/** Where a plot draws the rows of the data, in pixels of its sheet. */
import type { Plot } from "../engine/messages";
import { pointerIn, type Scales } from "./Grips";

export interface RowPoint {
  row: number;
  left: number;
  top: number;
}

const REACH_PX = 9;

export function rowPoints({ layers }: Plot, scales: Scales): RowPoint[] {
  return layers.flatMap((layer) =>
    layer.type === "points" && layer.row_ids
      ? Array.from(layer.row_ids, (row, index) => ({
          row,
          left: scales.x.apply(layer.x[index]),
          top: scales.y.apply(layer.y[index]),
        })).filter(({ left, top }) => Number.isFinite(left + top))
      : [],
  );
}

/** The point that is nearest to the pointer, if one is within reach. */
export function pointUnder(event: MouseEvent, points: RowPoint[]): RowPoint | undefined {
  const pointer = pointerIn(event.currentTarget as Element, event);
  const distance = ({ left, top }: RowPoint) => Math.hypot(pointer.left - left, pointer.top - top);
  return points.filter((point) => distance(point) <= REACH_PX).sort((a, b) => distance(a) - distance(b))[0];
}
