/** The edits that the picture underneath does not show yet. */
import { symbol } from "d3-shape";
import { useRef } from "preact/hooks";
import { colourOf, shapeOf } from "../../../charts/tones";
import { CLASSES, pixelOf, pointsIn, read } from "./points";
import type { Canvas } from "./strokes";

const POINT_AREA = 50;

export function Pending({ editor, scales, isStale }: Canvas & { isStale: boolean }) {
  const drawn = useRef(editor.text);
  if (!isStale) drawn.current = editor.text;
  if (drawn.current === editor.text) return null;
  const [before, now] = [new Set(pointsIn(drawn.current)), new Set(editor.points)];
  const placed = (point: string) => {
    const { left, top } = pixelOf(read(point), scales);
    return `translate(${left} ${top})`;
  };
  const isLegible = (point: string) => Number.isFinite(read(point).x + read(point).y);
  const gone = [...before].filter((point) => !now.has(point) && isLegible(point));
  const added = [...now].filter((point) => !before.has(point) && isLegible(point));
  return (
    <>
      {gone.map((point) => (
        <circle key={point} class="gone" r={6} transform={placed(point)} />
      ))}
      {added.map((point) => {
        const tone = editor.isCurve ? "train" : CLASSES.indexOf(read(point).label);
        const shape = symbol(shapeOf(tone), POINT_AREA)() ?? "";
        return <path key={point} data-pending d={shape} fill={colourOf(tone)} transform={placed(point)} />;
      })}
    </>
  );
}
