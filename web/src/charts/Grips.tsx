/** The parts of a plot that can be dragged or pressed, as real buttons over the drawing. */
import { useState } from "preact/hooks";
import type { Boxes, Handle } from "../engine/messages";
import type { Layout } from "./axes";
import type { Interaction } from "./interaction";

interface Scale {
  apply(value: number): number;
  invert(pixel: number): number;
}

export interface Scales {
  x: Scale;
  y: Scale;
  layout: Layout;
}

export const ARROWS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP_PX = 8;

/** The place in the frame that is nearest to a pixel of the sheet. */
export function placeAt(left: number, top: number, { x, y, layout }: Scales) {
  const across = Math.min(Math.max(left, layout.marginLeft), layout.width - layout.marginRight);
  const down = Math.min(Math.max(top, layout.marginTop), layout.height - layout.marginBottom);
  return { x: +x.invert(across), y: +y.invert(down), isInside: across === left && down === top };
}

/** Where the pointer is from an element's corner, in the element's own pixels: lecture mode enlarges it. */
export function pointerIn(element: Element, event: MouseEvent) {
  const box = element.getBoundingClientRect();
  const enlarged = box.width / element.clientWidth || 1;
  return { left: (event.clientX - box.left) / enlarged, top: (event.clientY - box.top) / enlarged };
}

export function placeOf(event: PointerEvent, sheet: Element, scales: Scales) {
  const { left, top } = pointerIn(sheet, event);
  return placeAt(left, top, scales);
}

interface GripProps {
  handle: Handle;
  scales: Scales;
  onDrag: NonNullable<Interaction["onDrag"]>;
}

export function Grip({ handle, scales, onDrag }: GripProps) {
  // While it is held, the grip follows the user, not the answers that trail behind.
  const [held, setHeld] = useState<{ x: number; y: number }>();
  const left = scales.x.apply((held ?? handle).x);
  const top = scales.y.apply((held ?? handle).y);
  const moveTo = (place: { x: number; y: number }) => {
    const x = handle.along === "y" ? handle.x : place.x;
    const y = handle.along === "x" ? handle.y : place.y;
    setHeld({ x, y });
    onDrag(handle, x, y);
  };
  return (
    <button
      type="button"
      class={`grip along-${handle.along}`}
      data-handle={handle.action}
      aria-label={`${handle.label}: drag it, or use the arrow keys`}
      title={handle.label}
      style={{ left: `${left}px`, top: `${top}px` }}
      onPointerDown={(event) => {
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const grip = event.currentTarget;
        if (grip.hasPointerCapture(event.pointerId))
          moveTo(placeOf(event, grip.parentElement ?? grip, scales));
      }}
      onLostPointerCapture={() => setHeld(undefined)}
      onBlur={() => setHeld(undefined)}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        moveTo(placeAt(left + arrow[0] * KEY_STEP_PX, top + arrow[1] * KEY_STEP_PX, scales));
      }}
    />
  );
}

interface PicksProps {
  boxes: Boxes;
  scales: Scales;
  onPick: NonNullable<Interaction["onPick"]>;
}

export function Picks({ boxes, scales, onPick }: PicksProps) {
  const span = (scale: Scale, one: number, other: number) => {
    const [start, end] = [scale.apply(one), scale.apply(other)].sort((a, b) => a - b);
    return [`${start}px`, `${end - start}px`];
  };
  return (
    <>
      {boxes.picks?.map((pick, index) => {
        const [left, width] = span(scales.x, boxes.x1[index], boxes.x2[index]);
        const [top, height] = span(scales.y, boxes.y1[index], boxes.y2[index]);
        const tip = boxes.tips?.[index];
        const style = { left, top, width, height };
        return (
          <button
            key={`${left} ${top}`}
            type="button"
            class="pick"
            title={tip}
            aria-label={tip}
            style={style}
            onClick={() => onPick(pick)}
          />
        );
      })}
    </>
  );
}
