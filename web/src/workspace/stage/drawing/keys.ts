/** Drawing by keyboard: a cursor in place of the pointer. */
import { ARROWS, placeAt } from "../../../charts/Grips";
import { nearest, type Pixel, pixelOf, read, written } from "./points";
import { beginStroke, type Canvas, REACH, type Stroke } from "./strokes";

export const KEYS_HELP =
  "Arrows move the cursor (Shift: finely). Enter uses the tool; with Move it picks up and drops. " +
  "N and P jump between points, Delete erases one, 1 to 6 and 0 pick a class, Ctrl+Z undoes.";

const STEP_PX = 16;
const FINE_STEP_PX = 2;

export interface Cursor {
  pixel: Pixel;
  /** The point in hand. */
  carrying?: Stroke;
  /** The point that N or P last jumped to. */
  visited?: number;
  /** What has just happened, for a screen reader. */
  news: string;
}

function described(point: string): string {
  const { x, y, label } = read(point);
  return `${label ? `class ${label} at ` : ""}${x}, ${y}`;
}

function stepped({ frame, scales }: Canvas, cursor: Cursor, [right, down]: number[], length: number): Cursor {
  const place = placeAt(cursor.pixel.left + right * length, cursor.pixel.top + down * length, scales);
  const pixel = pixelOf(place, scales);
  cursor.carrying?.moveTo(pixel);
  return { ...cursor, pixel, news: described(written(place, "", frame)) };
}

function jumped({ editor: { points }, scales }: Canvas, cursor: Cursor, by: number): Cursor {
  if (points.length === 0) return { pixel: cursor.pixel, news: "There are no points." };
  const visited = ((cursor.visited ?? Math.min(-by, 0)) + by + points.length) % points.length;
  const news = `Point ${visited + 1} of ${points.length}: ${described(points[visited])}`;
  return { pixel: pixelOf(read(points[visited]), scales), visited, news };
}

function pressed(canvas: Canvas, { pixel, carrying }: Cursor): Cursor {
  if (carrying) return { pixel, news: "Dropped." };
  const stroke = beginStroke(canvas, pixel);
  if (canvas.editor.tool.value === "move")
    return { pixel, carrying: stroke, news: stroke ? "Picked up." : "No point is here." };
  stroke?.end?.();
  return { pixel, news: `Points: ${canvas.editor.points.length}.` };
}

function deleted({ editor, frame, scales }: Canvas, { pixel }: Cursor): Cursor {
  const under = nearest(editor.points, pixel, REACH.erase, scales);
  if (under === undefined) return { pixel, news: "No point is here." };
  const news = `Erased ${described(editor.points[under])}`;
  editor.beginStroke();
  editor.edit(editor.points.toSpliced(under, 1), frame);
  return { pixel, news };
}

/** Does what a key asks, and returns the cursor after it; or nothing, if it is not one of these keys. */
export function afterKey(event: KeyboardEvent, canvas: Canvas, cursor: Cursor): Cursor | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const arrow = ARROWS[event.key];
  const key = event.key.toLowerCase();
  if (arrow) return stepped(canvas, cursor, arrow, event.shiftKey ? FINE_STEP_PX : STEP_PX);
  if (key === "n" || key === "p") return jumped(canvas, cursor, key === "n" ? 1 : -1);
  if (key === "enter" || key === " " || (key === "escape" && cursor.carrying)) return pressed(canvas, cursor);
  if (key === "delete" || key === "backspace") return deleted(canvas, cursor);
  return undefined;
}
