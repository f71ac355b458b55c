/** Many small shapes as a few paths. An element for each would take most of the time of a redraw. */
import type { RenderFunction } from "@observablehq/plot";
import type { SymbolType } from "d3-shape";
import type { Numbers } from "../engine/messages";

export interface Look {
  shape: SymbolType;
  /** That of a circle of the same area. */
  radius: number;
  fill: string;
  stroke: string;
  strokeWidth: number;
}

/** Only neighbours in the data's order share a path, so that no class is always drawn over another. */
const BATCH = 64;
const SVG = "http://www.w3.org/2000/svg";
const round = (value: number) => Math.round(value * 100) / 100;

/** The path of a shape, relative to its middle. */
function outline(shape: SymbolType, radius: number): string {
  let [path, left, top] = ["", 0, 0];
  const step = (command: string) => (x: number, y: number) => {
    path += `${command}${round(x - left)} ${round(y - top)}`;
    [left, top] = [x, y];
  };
  const pen = {
    moveTo: step("m"),
    lineTo: step("l"),
    closePath: () => {
      path += "z";
    },
    rect: (x: number, y: number, width: number, height: number) => {
      path += `m${round(x)} ${round(y)}h${round(width)}v${round(height)}h${round(-width)}z`;
    },
    // The only arc among the shapes is a whole circle.
    arc: () => {
      const r = round(radius);
      path += `a${r} ${r} 0 1 1${-2 * r} 0a${r} ${r} 0 1 1 ${2 * r} 0z`;
    },
  };
  shape.draw(pen as unknown as CanvasPath, Math.PI * radius ** 2);
  return path;
}

export function crowdMark(
  { x, y, opacity = 1 }: { x: Numbers; y: Numbers; opacity?: number },
  lookOf: (index: number) => Look,
): RenderFunction {
  return (_index, scales, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
    const paths = new Map<string, { look: Look; steps: string[] }>();
    const outlines = new Map<SymbolType, Record<number, string>>();
    for (let index = 0; index < x.length; index++) {
      const [left, top] = [round(scales.x?.(x[index])), round(scales.y?.(y[index]))];
      const isAcross = left >= marginLeft && left <= width - marginRight;
      if (!(isAcross && top >= marginTop && top <= height - marginBottom)) continue;
      const look = lookOf(index);
      const key = `${Math.floor(index / BATCH)} ${look.fill} ${look.stroke} ${look.strokeWidth}`;
      const path = paths.get(key) ?? { look, steps: [] };
      const known = outlines.get(look.shape) ?? {};
      known[look.radius] ??= outline(look.shape, look.radius);
      path.steps.push(`M${left} ${top}${known[look.radius]}`);
      paths.set(key, path);
      outlines.set(look.shape, known);
    }
    const group = document.createElementNS(SVG, "g");
    for (const { look, steps } of paths.values()) {
      const path = group.appendChild(document.createElementNS(SVG, "path"));
      const { fill, stroke, strokeWidth } = look;
      const faded = { "fill-opacity": opacity, "stroke-opacity": opacity };
      const attributes = { d: steps.join(""), fill, stroke, "stroke-width": strokeWidth, ...faded };
      for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, String(value));
      // One path's edges would all lie over its fills, and bleach a dense run of points.
      if (stroke === "var(--paper)") path.setAttribute("paint-order", "stroke");
    }
    return group;
  };
}
