/** Lies over a plot (`Figure`'s `over`), and turns presses and keys into edits of the drawing. */
import { useSignal } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import { placeAt, pointerIn } from "../../../charts/Grips";
import type { Interaction } from "../../../charts/interaction";
import { afterKey, type Cursor, KEYS_HELP } from "./keys";
import { Pending } from "./Pending";
import type { Pixel } from "./points";
import { beginStroke, beginTouch, type Canvas, REACH, type Stroke } from "./strokes";
import "./drawing.css";

interface Props extends Canvas, Pick<Interaction, "onFocus"> {
  /** The picture underneath is still that of earlier settings. */
  isStale: boolean;
}

/** Whether the page has scrolled so far that the picture stays on top of it, with its tools out of sight. */
function isPinned(surface: Element): boolean {
  const stage = surface.closest(".stage");
  if (!stage) return false;
  const { position, top } = getComputedStyle(stage);
  return position === "sticky" && stage.getBoundingClientRect().top <= Number.parseFloat(top) + 1;
}

export function DrawingSurface({ isStale, onFocus, ...canvas }: Props) {
  const { editor, scales } = canvas;
  const { width, height, marginLeft, marginRight, marginTop, marginBottom } = scales.layout;
  const helpId = useId();
  const held = useRef<{ pointer: number; stroke: Stroke } | undefined>(undefined);
  const hovered = useSignal<Pixel | undefined>(undefined);
  const cursor = useSignal<Cursor | undefined>(undefined);
  const middle = {
    left: (marginLeft + width - marginRight) / 2,
    top: (marginTop + height - marginBottom) / 2,
  };

  const pixelOf = (event: PointerEvent): Pixel => {
    const { left, top } = pointerIn(event.currentTarget as Element, event);
    return { left: left + marginLeft, top: top + marginTop };
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0 || held.current) return;
    cursor.value = undefined;
    const stroke =
      event.pointerType === "touch"
        ? beginTouch(canvas, pixelOf(event), isPinned(event.currentTarget as Element))
        : beginStroke(canvas, pixelOf(event));
    // A press that holds nothing goes on to the plot, which probes the place.
    if (!stroke) return;
    event.stopPropagation();
    onFocus?.(undefined);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    held.current = { pointer: event.pointerId, stroke };
  };
  const move = (event: PointerEvent) => {
    hovered.value = pixelOf(event);
    if (held.current) event.stopPropagation();
    if (held.current?.pointer === event.pointerId) held.current.stroke.moveTo(hovered.value);
  };
  const release = (event: PointerEvent) => {
    if (held.current?.pointer !== event.pointerId) return;
    if (event.type === "pointerup") held.current.stroke.end?.();
    held.current = undefined;
  };
  const type = (event: KeyboardEvent) => {
    const next = afterKey(event, canvas, cursor.value ?? { pixel: hovered.value ?? middle, news: "" });
    if (!next) return editor.onShortcut(event);
    event.preventDefault();
    cursor.value = next;
    const { x, y } = placeAt(next.pixel.left, next.pixel.top, scales);
    onFocus?.({ x, y });
  };

  const tool = editor.tool.value;
  const brush = (tool === "spray" || tool === "erase") && (cursor.value?.pixel ?? hovered.value);
  const inner = [width - marginLeft - marginRight, height - marginTop - marginBottom];
  return (
    <div
      class={`drawing-surface with-${tool}`}
      data-drawing
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself.
      tabIndex={0}
      aria-label="Drawing"
      aria-describedby={helpId}
      style={{ inset: `${marginTop}px ${marginRight}px ${marginBottom}px ${marginLeft}px` }}
      onPointerDown={press}
      onTouchStart={(event) => {
        // A touch on a page that is still scrolling cannot be cancelled.
        if (event.cancelable && held.current && !held.current.stroke.letsScroll) event.preventDefault();
      }}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={() => {
        hovered.value = undefined;
      }}
      onKeyDown={type}
      onFocus={(event) => {
        if (event.currentTarget.matches(":focus-visible")) cursor.value ??= { pixel: middle, news: "" };
      }}
      onBlur={() => {
        if (cursor.value) onFocus?.(undefined);
        cursor.value = undefined;
      }}
    >
      <svg viewBox={[marginLeft, marginTop, ...inner].join(" ")} aria-hidden="true">
        <Pending {...canvas} isStale={isStale} />
        {brush && <circle class="brush" cx={brush.left} cy={brush.top} r={REACH[tool]} />}
        {cursor.value && (
          <path
            class={cursor.value.carrying ? "cursor carrying" : "cursor"}
            d={`M${cursor.value.pixel.left} ${cursor.value.pixel.top}m-14 0h8m12 0h8m-14-14v8m0 12v8`}
          />
        )}
      </svg>
      <p id={helpId} class={cursor.value ? "drawing-keys" : "unseen"}>
        {KEYS_HELP}
      </p>
      <p class="unseen" aria-live="polite">
        {cursor.value?.news}
      </p>
      {editor.refusal.value && (
        <p class="notice" role="alert">
          {editor.refusal.value}
        </p>
      )}
    </div>
  );
}
