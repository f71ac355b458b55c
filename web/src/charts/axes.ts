/** Where a plot's frame lies in its box, and the scales and axes around it. */
import * as Plot from "@observablehq/plot";
import { scaleLinear, scaleLog } from "d3-scale";
import type { Axis } from "../engine/messages";
import { numberText } from "./numbers";

export const LETTER_PX = 6.3;
const MOST_LETTERS = 22;

export interface Layout {
  width: number;
  height: number;
  marginLeft: number;
  marginRight: number;
  marginTop: number;
  marginBottom: number;
}

const shortened = (name: string, letters = MOST_LETTERS) =>
  name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
const widest = (names: string[], letters?: number) =>
  Math.max(0, ...names.map((name) => shortened(name, letters).length)) * LETTER_PX;
const areSlanted = (x: Axis, width: number) =>
  !!x.names && (widest(x.names) + 6) * x.names.length > width - 70;

/** Such numbers are probably years, which have no comma and no fraction. Other numbers lose nothing by that. */
const mayBeYears = ({ domain: [from, to] }: Axis) => from >= 1000 && to <= 3000 && to - from >= 2;

const tickTextOf = (axis: Axis) => (mayBeYears(axis) ? String : tickText);

function tickText(value: number): string {
  const size = Math.abs(value);
  const notation =
    size !== 0 && (size < 1e-4 || size >= 1e15) ? "scientific" : size >= 1e6 ? "compact" : "standard";
  return numberText(value + 0, { notation, maximumSignificantDigits: 8 });
}

/** The ticks that Plot would label, less those that are not whole. The margin needs them before Plot runs. */
function ticksOf(axis: Axis, count: number): number[] {
  const { domain, scale } = axis;
  const line = (scale === "log" ? scaleLog() : scaleLinear()).domain(domain);
  const label = line.tickFormat(count);
  const isWhole = scale === "whole" || mayBeYears(axis);
  const ticks = line.ticks(count).filter((tick) => label(tick) && (!isWhole || Number.isInteger(tick)));
  // A lone tick gives no scale.
  return ticks.length < 2 && count < 8 ? ticksOf(axis, count + 1) : ticks;
}

const tickCount = (pixels: number, spacing: number) => Math.max(2, Math.round(pixels / spacing));

export function layoutOf(
  x: Axis,
  y: Axis,
  square: boolean,
  box: { width: number; height: number },
  bare: boolean,
): Layout {
  const upright =
    y.names ?? (y.scale === "time" ? ["2000-00"] : ticksOf(y, tickCount(box.height, 65)).map(tickTextOf(y)));
  const below =
    x.names && areSlanted(x, box.width) ? widest(x.names) * 0.6 + 18 : x.scale === "time" ? 34 : 22;
  const margins = bare
    ? { marginLeft: 1, marginRight: 1, marginTop: 1, marginBottom: 1 }
    : {
        marginLeft: (y.scale === "hidden" ? 2 : widest(upright, y.letters) + 12) + (y.label ? 18 : 0),
        // The last tick of a logarithmic axis is often long, and at its very end.
        marginRight: x.scale === "log" ? 20 : 12,
        marginTop: 8,
        marginBottom: (x.scale === "hidden" ? 2 : below) + (x.label ? 16 : 0),
      };
  const across = margins.marginLeft + margins.marginRight;
  const down = margins.marginTop + margins.marginBottom;
  const side = Math.min(box.width - across, box.height - down);
  return { ...(square ? { width: side + across, height: side + down } : box), ...margins };
}

export function scaleOf(axis: Axis): Plot.ScaleOptions {
  const type = axis.scale === "log" ? "log" : axis.scale === "time" ? "utc" : "linear";
  return { type, domain: axis.domain, axis: null };
}

function ticksFor(axis: Axis, count: number, room: number) {
  const { names } = axis;
  if (axis.scale === "hidden") return { ticks: [] };
  if (axis.scale === "time") return { ticks: count };
  if (!names) return { ticks: ticksOf(axis, count), tickFormat: tickTextOf(axis) };
  const every = Math.ceil(names.length / Math.max(1, Math.floor(room / 11)));
  const ticks = names.map((_, index) => index).filter((index) => index % every === 0);
  return { ticks, tickFormat: (index: number) => shortened(names[index], axis.letters) };
}

export function axisMarks(x: Axis, y: Axis, layout: Layout): Plot.Markish[] {
  const style = { labelAnchor: "center", labelArrow: false, tickSize: 3, color: "var(--soft-ink)" } as const;
  const [across, up] = [layout.width - layout.marginLeft, layout.height - layout.marginBottom];
  return [
    Plot.axisX({
      ...style,
      ...ticksFor(x, tickCount(across, 80), across),
      label: x.label || null,
      labelOffset: layout.marginBottom - 4,
      tickRotate: areSlanted(x, layout.width) ? -35 : 0,
    }),
    Plot.axisY({
      ...style,
      ...ticksFor(y, tickCount(layout.height, 65), up),
      label: y.label || null,
      labelOffset: layout.marginLeft - 2,
    }),
  ];
}
