import { useRef } from "preact/hooks";
import type { Gallery } from "../engine/messages";
import { LETTER_PX } from "./axes";
import { PlotChart } from "./PlotChart";
import { useSize } from "./size";

/** These two are as in figures.css. */
const GAP_PX = 8;
const LINE_PX = 15;
const SMALLEST_PX = 56;
/** The side of a panel where there are too many to show at once. */
const SCROLLING_PX = 88;

/** The number of columns that gives the largest square panels which, with their titles, all fit the box. */
function fitted(titles: string[], box: { width: number; height: number }) {
  const widthOf = (columns: number) => Math.floor((box.width + GAP_PX) / columns - GAP_PX);
  const titlePx = LETTER_PX * Math.max(...titles.map((title) => title.length));
  const layouts = titles.map((_, index) => {
    const columns = index + 1;
    const rowPx = (box.height + GAP_PX) / Math.ceil(titles.length / columns) - GAP_PX;
    const lines = Math.ceil(titlePx / Math.max(1, widthOf(columns)));
    return { columns, titlePx, side: Math.min(widthOf(columns), Math.floor(rowPx - lines * LINE_PX)) };
  });
  const [best] = layouts.toSorted((a, b) => b.side - a.side);
  if (best?.side >= SMALLEST_PX) return best;
  const columns = Math.max(1, Math.floor((box.width + GAP_PX) / (SCROLLING_PX + GAP_PX)));
  return { columns, titlePx: 0, side: widthOf(columns) };
}

export function GalleryChart({ gallery }: { gallery: Gallery }) {
  const { panels, with_axes, summary } = gallery;
  const box = useRef<HTMLElement>(null);
  const titles = panels.map(({ title }) => title);
  const { columns, side, titlePx } = fitted(titles, useSize(box));
  const style = { "--columns": columns, "--side": `${side}px`, "--cell": `${Math.max(side, titlePx)}px` };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section ref={box} class={with_axes ? "scrolls" : "scrolls squares"} tabIndex={0} aria-label={summary}>
      <div class={with_axes ? "gallery with-axes" : "gallery"} style={style}>
        {panels.map(({ title, plot }, index) => (
          <div key={index}>
            <PlotChart plot={plot} bare={!with_axes} />
            <p>{title}</p>
          </div>
        ))}
      </div>
    </section>
  );
}
