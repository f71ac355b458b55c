/** Each kind of layer as marks of Observable Plot. */
import * as Plot from "@observablehq/plot";
import { contours as contourTracer } from "d3-contour";
import { type SymbolType, symbolCircle, symbolTimes } from "d3-shape";
import type {
  Axis,
  Boxes,
  Contours,
  Labels,
  Layer,
  Line,
  Numbers,
  Points,
  Rule,
  Segments,
  Tones,
} from "../engine/messages";
import { LETTER_PX } from "./axes";
import { crowdMark, type Look } from "./crowd";
import { surfaceMark } from "./surface";
import { colourOf, rampColour, shapeOf, toneAt } from "./tones";

export interface Frame {
  x: Axis;
  y: Axis;
  /** In pixels, within the axes. */
  width: number;
  height: number;
  /** The length of the shorter side with its axis, in pixels. */
  size: number;
}

const indices = (values: ArrayLike<unknown>) => Array.from(values, (_, index) => index);
/** A channel whose values are final, so that Plot does not scale them. */
const literal = <T>(value: (index: number) => T) => ({ value, scale: null });
const dash = (dashed: boolean) => (dashed ? "5 4" : undefined);
const at = (values: Numbers | number | undefined, index: number) =>
  (typeof values === "object" ? values[index] : values) ?? 1;

function colours({ tones, amounts }: { tones: Tones; amounts?: Numbers }): (index: number) => string {
  return (index) => (amounts ? rampColour(amounts[index]) : colourOf(toneAt(tones, index)));
}

function lookOfPoints(layer: Points, { size }: Frame): (index: number) => Look {
  const { x, tones, mark, hollow, sizes, opacity } = layer;
  // Points shrink as they crowd: with the size of the frame, and with their number.
  const usual = Math.min(4, Math.max(1.3, 0.9 + size / 160)) * (x.length > 800 ? 0.65 : 1);
  // An edge sets opaque points apart; around see-through ones it would bleach a crowd.
  const edge = opacity === undefined ? "var(--paper)" : "none";
  const colourAt = colours(layer);
  return (index) => {
    const colour = colourAt(index);
    const look = (radius: number, fill: string, stroke: string, strokeWidth: number, shape?: SymbolType) => ({
      shape: shape ?? shapeOf(toneAt(tones, index)),
      radius: radius * at(sizes, index),
      fill,
      stroke,
      strokeWidth,
    });
    if (mark === "ring") return look(Math.min(7.5, size / 36), "none", colour, 1.3, symbolCircle);
    if (mark === "cross") return look(5, "none", colour, 2, symbolTimes);
    if (mark === "centre") return look(8, colour, "var(--ink)", 2);
    if (hollow?.[index]) return look(0.85 * usual, "var(--paper)", colour, 0.38 * usual);
    return look(usual, colour, edge, 0.16 * usual);
  };
}

function points(layer: Points, frame: Frame): Plot.Markish {
  const { x, y, opacity, tips } = layer;
  const lookOf = lookOfPoints(layer, frame);
  if (!tips) return crowdMark(layer, lookOf);
  const channel = (name: keyof Look) => literal((index) => lookOf(index)[name]);
  return Plot.dot(indices(x), {
    ...{ x, y, opacity, title: tips, sort: null, clip: true },
    r: channel("radius"),
    symbol: channel("shape"),
    fill: channel("fill"),
    stroke: channel("stroke"),
    strokeWidth: channel("strokeWidth"),
  });
}

function segments({ x1, y1, x2, y2, tones, width, dashed, arrow, opacity }: Segments): Plot.Markish {
  const style = {
    strokeWidth: width,
    strokeDasharray: dash(dashed),
    opacity,
    markerEnd: arrow ? "arrow" : undefined,
  } as const;
  return Plot.link(indices(x1), {
    x1,
    y1,
    x2,
    y2,
    ...style,
    stroke: literal(colours({ tones })),
    clip: true,
  });
}

function boxes(layer: Boxes): Plot.Markish {
  const { x1, y1, x2, y2, outline, opacity, tips } = layer;
  const colour = literal(colours(layer));
  const style = outline ? { stroke: colour, strokeWidth: 2 } : { fill: colour };
  const faded = literal((index) => at(opacity, index));
  return Plot.rect(indices(x1), { x1, y1, x2, y2, ...style, opacity: faded, title: tips, clip: true });
}

/** An outline in the colour of the paper keeps text readable over anything. */
const HALO = { stroke: "var(--paper)", strokeWidth: 3, strokeOpacity: 0.8 };

/** The size at which the longest text fits a cell of one unit by one. */
function cellFontSize(texts: string[], { x, y, width, height }: Frame): number {
  const cells = ({ domain: [start, end] }: Axis) => Math.abs(end - start);
  const letters = Math.max(2, ...texts.map((text) => text.length));
  return Math.max(8, Math.min(18, (1.35 * width) / cells(x) / letters, (0.36 * height) / cells(y) + 2));
}

/** The positions of labels, with those that would run over the frame's sides moved back inside it. */
function keptInside({ x, texts, anchor }: Labels, dx: number, frame: Frame): Numbers {
  const [start, end] = frame.x.domain;
  if (frame.x.scale === "log") return x;
  return Array.from(x, (value, index) => {
    const at = (frame.width * (value - start)) / (end - start);
    const length = LETTER_PX * Math.max(...texts[index].split("\n").map((line) => line.length));
    if (at < 0 || at > frame.width || length > frame.width) return value;
    const left = at + dx - length * { start: 0, middle: 0.5, end: 1 }[anchor];
    const shift = Math.max(0, -left) - Math.max(0, left + length - frame.width);
    return value + (shift * (end - start)) / frame.width;
  });
}

function labels(layer: Labels, frame: Frame): Plot.Markish {
  const { x, y, texts, tones, anchor, lift, in_cells } = layer;
  const style = in_cells ? { fontSize: cellFontSize(texts, frame) } : HALO;
  const dx = { start: 5, middle: 0, end: -5 }[anchor];
  const place = { x: in_cells ? x : keptInside(layer, dx, frame), y, dx, dy: -lift, textAnchor: anchor };
  return Plot.text(indices(x), { ...place, ...style, text: texts, fill: literal(colours({ tones })) });
}

function rule({ axis, value, label, tone, dashed }: Rule, frame: Frame): Plot.Markish {
  const style = { stroke: colourOf(tone), strokeWidth: 1.25, strokeDasharray: dash(dashed), clip: true };
  const words = { text: () => label, fill: tone === "muted" ? "var(--soft-ink)" : colourOf(tone), ...HALO };
  if (axis === "x") {
    const [start, end, at] = [...frame.x.domain, value].map(frame.x.scale === "log" ? Math.log : Number);
    const fitsRight = (frame.width * (end - at)) / (end - start) > LETTER_PX * label.length + 5;
    const side = fitsRight
      ? ({ textAnchor: "start", dx: 5 } as const)
      : ({ textAnchor: "end", dx: -5 } as const);
    const place = { frameAnchor: "top", dy: 4, ...side } as const;
    return [Plot.ruleX([value], style), label ? Plot.text([0], { ...place, x: [value], ...words }) : null];
  }
  const place = { y: [value], frameAnchor: "right", dx: -4, dy: -8 } as const;
  return [Plot.ruleY([value], style), label ? Plot.text([0], { ...place, ...words }) : null];
}

function line({ x, y, tone, width, dashed, opacity }: Omit<Line, "type">): Plot.Markish {
  const style = { stroke: colourOf(tone), strokeWidth: width, strokeDasharray: dash(dashed), opacity };
  return Plot.line(indices(x), { x, y, ...style, clip: true });
}

/** Plot's own contour mark would first triangulate the grid, which takes ten times as long as tracing it. */
function contours({ width, values, levels, tone, line_width, dashed }: Contours, frame: Frame): Plot.Markish {
  const height = values.length / width;
  const tracer = contourTracer().size([width, height]);
  const corners = Array.from(levels)
    .flatMap((level) => tracer.contour(values as ArrayLike<number> as number[], level).coordinates.flat())
    .flatMap((ring) => [...ring, [Number.NaN, Number.NaN]]);
  // Each value is at the middle of its cell, so the rings close half a cell outside the frame.
  const along = ({ domain: [low, high] }: Axis, count: number, side: number) =>
    corners.map((corner) => low + ((high - low) * (corner[side] - 0.5)) / (count - 1));
  const [x, y] = [along(frame.x, width, 0), along(frame.y, height, 1)];
  return line({ x, y, tone, width: line_width, dashed, opacity: 1 });
}

export function marksOf(layer: Layer, frame: Frame): Plot.Markish {
  switch (layer.type) {
    case "surface":
      return surfaceMark(layer);
    case "points":
      return points(layer, frame);
    case "line":
      return line(layer);
    case "band": {
      const { x, low, high, tone } = layer;
      return Plot.areaY(indices(x), {
        x,
        y1: low,
        y2: high,
        fill: colourOf(tone),
        fillOpacity: 0.18,
        clip: true,
      });
    }
    case "segments":
      return segments(layer);
    case "boxes":
      return boxes(layer);
    case "labels":
      return labels(layer, frame);
    case "rule":
      return rule(layer, frame);
    case "contours":
      return contours(layer, frame);
    case "handle":
      return null;
  }
}
