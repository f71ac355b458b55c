/** What each tool does from a press to its release, whether by mouse, finger or keyboard. */
import { placeAt, type Scales } from "../../../charts/Grips";
import type { Editor, Tool } from "./editor";
import { type Frame, gap, gapToWay, nearest, type Pixel, pixelOf, read, written } from "./points";

export interface Canvas {
  editor: Editor;
  frame: Frame;
  scales: Scales;
}

export interface Stroke {
  moveTo(pixel: Pixel): void;
  end?(): void;
  /** The browser may take the finger for scrolling, and then the stroke never ends. */
  letsScroll?: boolean;
}

/** How far each tool reaches, in pixels. */
export const REACH: Record<Tool, number> = { add: 7, spray: 26, move: 20, erase: 14 };
const FINGER_REACH = 14;
/** A press that strays less than this is a tap. */
const TAP_PX = 4;
const FINGER_TAP_PX = 10;
const SPRAY_EVERY_PX = 12;
const FIRST_BURST = 6;
const LATER_BURST = 2;

function newPoint({ editor, frame, scales }: Canvas, { left, top }: Pixel): string {
  return written(placeAt(left, top, scales), editor.isCurve ? "" : editor.label.value, frame);
}

/** Carries a point along, as far from the pointer as it was when it was picked up. */
function carrying({ editor, frame, scales }: Canvas, index: number, start: Pixel): Stroke {
  let carried = editor.points[index];
  const home = pixelOf(read(carried), scales);
  return {
    moveTo({ left, top }) {
      // An undo may have taken it away meanwhile.
      if (editor.points[index] !== carried) return;
      const place = placeAt(home.left + left - start.left, home.top + top - start.top, scales);
      const moved = written(place, read(carried).label, frame);
      if (editor.edit(editor.points.with(index, moved), frame)) carried = moved;
    },
  };
}

/** A tap adds a point, even among others. A drag carries the point that it starts on, or else the new one. */
function adding(canvas: Canvas, start: Pixel, isFinger: boolean): Stroke | undefined {
  const { editor, frame, scales } = canvas;
  const add = () => editor.edit([...editor.points, newPoint(canvas, start)], frame);
  const under = nearest(editor.points, start, isFinger ? FINGER_REACH : REACH.add, scales);
  if (under === undefined && !add()) return undefined;
  const carry = carrying(canvas, under ?? editor.points.length - 1, start);
  let isDrag = false;
  return {
    moveTo(pixel) {
      isDrag ||= gap(pixel, start) > TAP_PX;
      if (isDrag) carry.moveTo(pixel);
    },
    end: () => void (under !== undefined && !isDrag && add()),
  };
}

function moving(canvas: Canvas, start: Pixel): Stroke | undefined {
  const under = nearest(canvas.editor.points, start, REACH.move, canvas.scales);
  return under === undefined ? undefined : carrying(canvas, under, start);
}

function spraying(canvas: Canvas, start: Pixel): Stroke {
  const { editor, frame, scales } = canvas;
  const burst = (middle: Pixel, count: number) => {
    const drops = Array.from({ length: count }, () => {
      const [radius, angle] = [REACH.spray * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      return { left: middle.left + radius * Math.cos(angle), top: middle.top + radius * Math.sin(angle) };
    });
    const inside = drops.filter(({ left, top }) => placeAt(left, top, scales).isInside);
    editor.edit([...editor.points, ...inside.map((drop) => newPoint(canvas, drop))], frame);
  };
  let last = start;
  burst(start, FIRST_BURST);
  return {
    moveTo(pixel) {
      if (gap(pixel, last) < SPRAY_EVERY_PX) return;
      last = pixel;
      burst(pixel, LATER_BURST);
    },
  };
}

function erasing({ editor, frame, scales }: Canvas, start: Pixel): Stroke {
  let last = start;
  const moveTo = (pixel: Pixel) => {
    const isSpared = (point: string) => !(gapToWay(pixelOf(read(point), scales), last, pixel) <= REACH.erase);
    editor.edit(editor.points.filter(isSpared), frame);
    last = pixel;
  };
  moveTo(start);
  return { moveTo };
}

const TOOLS = { add: adding, spray: spraying, move: moving, erase: erasing };

/** Presses the tool in hand. There is no stroke where it has nothing to hold. */
export function beginStroke(canvas: Canvas, start: Pixel, isFinger = false): Stroke | undefined {
  canvas.editor.beginStroke();
  return TOOLS[canvas.editor.tool.value](canvas, start, isFinger);
}

/**
 * A finger also scrolls the page. It drags only to spray, to erase or to carry a point, and not at all while
 * the picture is pinned over the page. Otherwise the tool acts on a tap, when the finger lifts.
 */
export function beginTouch(canvas: Canvas, start: Pixel, isPinned: boolean): Stroke | undefined {
  const { editor, scales } = canvas;
  const tool = editor.tool.value;
  const drags = tool !== "add" || nearest(editor.points, start, FINGER_REACH, scales) !== undefined;
  if (drags && !isPinned) return beginStroke(canvas, start, true);
  if (tool === "move") return undefined;
  let isTap = true;
  return {
    letsScroll: true,
    moveTo(pixel) {
      isTap &&= gap(pixel, start) <= FINGER_TAP_PX;
    },
    end: () => void (isTap && beginStroke(canvas, start, true)?.end?.()),
  };
}
