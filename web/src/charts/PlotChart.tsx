/** Layers over two axes. It fills the box that its surroundings give it. */
import { frame as frameMark, type Markish, plot as render } from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Layer, Plot } from "../engine/messages";
import { axisMarks, type Layout, layoutOf, scaleOf } from "./axes";
import { Grip, Picks, placeOf, type Scales } from "./Grips";
import type { Interaction } from "./interaction";
import { marksOf } from "./marks";
import { pointUnder, rowPoints } from "./rowPoints";
import { useSize } from "./size";
import "./plot.css";

interface Props extends Interaction {
  plot: Plot;
  /** Leaves out the axes. */
  bare?: boolean;
  /** Draws over the plot, given the way between its units and pixels. */
  over?(scales: Scales): ComponentChildren;
}

const SMALLEST_PX = 40;
const BAR_REM = 2.75;

/** A short list of named rows, such as bars, does not stretch to fill a tall box. */
function tallest({ y, square }: Plot): string | undefined {
  const isList = y.names && !y.label && !square;
  return isList ? `${BAR_REM * (Math.abs(y.domain[1] - y.domain[0]) + 1)}rem` : undefined;
}

function draw({ x, y }: Plot, layout: Layout, marks: Markish[]) {
  const style = { fontSize: "11px", fontFamily: "inherit", overflow: "visible" };
  const svg = render({ ...layout, x: scaleOf(x), y: scaleOf(y), className: "plot", style, marks });
  // Its rules are in plot.css: a style sheet that comes and goes has the page's styles worked out again.
  svg.querySelector("style")?.remove();
  return svg;
}

function drawLayers(plot: Plot, layers: Layer[], layout: Layout) {
  const size = Math.min(layout.width, layout.height);
  const width = layout.width - layout.marginLeft - layout.marginRight;
  const height = layout.height - layout.marginTop - layout.marginBottom;
  const marks = layers.map((layer) => marksOf(layer, { x: plot.x, y: plot.y, width, height, size }));
  return draw(plot, layout, marks);
}

function Mounted({ element, className }: { element: Element | undefined; className?: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...(element ? [element] : [])), [element]);
  return <div ref={holder} class={className} aria-hidden="true" />;
}

export function PlotChart({
  plot,
  bare = false,
  over,
  onPick,
  onDrag,
  onFocus,
  litLayers,
  onRow,
  litRow,
}: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  // The axes are a drawing of their own, which stays while a slider changes only what is inside them.
  const axes = useMemo(() => {
    if (Math.min(width, height) < SMALLEST_PX) return undefined;
    const layout = layoutOf(plot.x, plot.y, plot.square, { width, height }, bare);
    const marks = [frameMark({ stroke: "var(--line)" }), ...(bare ? [] : axisMarks(plot.x, plot.y, layout))];
    const svg = draw(plot, layout, marks);
    return { svg, scales: { x: svg.scale("x"), y: svg.scale("y"), layout } as Scales };
  }, [JSON.stringify([plot.x, plot.y, plot.square]), width, height, bare]);
  const drawn = useMemo(() => axes && drawLayers(plot, plot.layers, axes.scales.layout), [axes, plot]);
  const lit = useMemo(
    () => (axes && litLayers?.length ? drawLayers(plot, litLayers, axes.scales.layout) : undefined),
    [axes, litLayers],
  );

  const rows = useMemo(() => (axes && onRow ? rowPoints(plot, axes.scales) : []), [axes, plot, !onRow]);
  const ringed = rows.find(({ row }) => row === litRow);
  const limit = tallest(plot);
  const pressed = useRef({ x: 0, y: 0 });
  const press = (event: PointerEvent) => {
    pressed.current = { x: event.clientX, y: event.clientY };
    point(event);
  };
  // The end of a drag, or a press on a handle, chooses no row.
  const choose = (event: MouseEvent) => {
    const moved = Math.hypot(event.clientX - pressed.current.x, event.clientY - pressed.current.y);
    const under = pointUnder(event, rows);
    if (under && moved < 5 && !(event.target as Element).closest("button")) onRow?.(under.row);
  };

  const point = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).style.cursor = pointUnder(event, rows) ? "pointer" : "";
    const place = axes && placeOf(event, event.currentTarget as Element, axes.scales);
    onFocus?.(place?.isInside ? { x: place.x, y: place.y } : undefined);
  };
  const leave = (event: PointerEvent) => event.pointerType === "mouse" && onFocus?.(undefined);

  return (
    <div ref={box} class={limit ? "chart short" : "chart"} style={{ "--tallest": limit }}>
      {axes && (
        // biome-ignore lint/a11y: the keyboard reaches the same rows in the table
        <div
          class="sheet"
          style={{ width: `${axes.scales.layout.width}px`, height: `${axes.scales.layout.height}px` }}
          onPointerMove={point}
          onPointerDown={press}
          onClick={choose}
          onPointerLeave={onFocus && leave}
        >
          <div role="img" aria-label={plot.summary}>
            <Mounted element={drawn} />
            <Mounted element={axes.svg} className="axes" />
          </div>
          <Mounted element={lit} className="lit" />
          {ringed && <span class="row-ring" style={{ left: `${ringed.left}px`, top: `${ringed.top}px` }} />}
          {over?.(axes.scales)}
          {plot.layers.map((layer) => {
            if (layer.type === "handle" && onDrag) {
              return (
                <Grip
                  key={`${layer.action}${layer.index}`}
                  handle={layer}
                  scales={axes.scales}
                  onDrag={onDrag}
                />
              );
            }
            if (layer.type !== "boxes" || !layer.picks || !onPick) return null;
            return <Picks key="picks" boxes={layer} scales={axes.scales} onPick={onPick} />;
          })}
        </div>
      )}
    </div>
  );
}
