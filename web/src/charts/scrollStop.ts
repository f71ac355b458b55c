import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** For a box that seldom scrolls. While it does, Tab stops at it, so that the keyboard can scroll it. */
export function useScrollStop<Box extends HTMLElement>(): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  // A new observer reports once, after the next layout. Measuring here would force a layout.
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const observer = new ResizeObserver(() => {
      const overflows = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
      if (overflows && getComputedStyle(box).overflow !== "visible") box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    });
    observer.observe(box);
    return () => observer.disconnect();
  });
  return ref;
}
