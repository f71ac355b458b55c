/** Where a figure stands in the text and not beside it, a button brings it to the edge of the screen. Nothing scrolls. */
import { useLayoutEffect, useState } from "preact/hooks";

export interface Dock {
  edge: "top" | "bottom";
  /** The pixels that it may cover, and leave the button's line in view. */
  room: number;
  /** The height of its place in the text, which is kept meanwhile. */
  height: number;
  close(): void;
}

const CLEAR_PX = { above: 8, below: 110 };
/** A picture's title may be cut off. */
const TITLE_PX = 40;

function isInView(part: Element | null): boolean {
  const box = part?.getBoundingClientRect();
  return !box || (box.top > -TITLE_PX && box.bottom <= innerHeight + 1);
}

/** Returns the dock, if the figure is in one, and the function that shows `figure` for a pressed `button`. */
export function useDock(): [Dock | undefined, (figure: Element, button: Element) => void] {
  const [dock, setDock] = useState<Dock & { button: Element }>();
  const close = () => setDock(undefined);
  useLayoutEffect(() => {
    if (!dock) return;
    const observer = new IntersectionObserver(([entry]) => entry.isIntersecting || close());
    observer.observe(dock.button);
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && close();
    addEventListener("keydown", onKey);
    return () => {
      observer.disconnect();
      removeEventListener("keydown", onKey);
    };
  }, [dock]);

  function show(figure: Element, button: Element): void {
    if (dock) {
      setDock({ ...dock, button });
      return;
    }
    const parts = [figure.querySelector(".panels > .card"), figure.querySelector(".live-foot")];
    if (getComputedStyle(figure).position === "sticky") {
      figure.scrollIntoView({ block: "nearest" });
    } else if (!parts.every(isInView)) {
      // The sentence goes on after its button, so the figure goes above it if it can.
      const line = button.getBoundingClientRect();
      const [above, below] = [line.top - CLEAR_PX.above, innerHeight - line.bottom - CLEAR_PX.below];
      const { height } = figure.getBoundingClientRect();
      setDock({
        edge: above > below ? "top" : "bottom",
        room: Math.max(above, below),
        height,
        button,
        close,
      });
    }
  }
  return [dock, show];
}
