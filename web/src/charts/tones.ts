/** One colour and one shape for each class, in every picture. */
import { scale } from "@observablehq/plot";
import {
  type SymbolType,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3-shape";
import type { Tone, Tones } from "../engine/messages";

/** The Okabe-Ito colours, then four from Paul Tol's sets for data with more classes. */
const COLOURS = "0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 c9bd1f 7f5fd1 8c6d46 882255 44aa99 66701a".split(
  " ",
);
const SHAPES = [
  symbolCircle,
  symbolTriangle,
  symbolSquare,
  symbolDiamond,
  symbolStar,
  symbolCross,
  symbolWye,
];

export function colourOf(tone: Tone): string {
  if (typeof tone === "string") return `var(--${tone})`;
  return tone < 0 ? "var(--muted)" : `#${COLOURS[tone % COLOURS.length]}`;
}

export function shapeOf(tone: Tone): SymbolType {
  return typeof tone === "string" || tone < 0 ? symbolCircle : SHAPES[tone % SHAPES.length];
}

export function toneAt(tones: Tones, index: number): Tone {
  return typeof tones === "object" ? tones[index] : tones;
}

const viridis = scale({ color: { type: "linear", scheme: "viridis", domain: [0, 1], clamp: true } });

/** The colour of a position from 0 to 1 on the ramp, as #rrggbb. */
export function rampColour(position: number): string {
  return Number.isFinite(position) ? viridis.apply(position) : colourOf("muted");
}
