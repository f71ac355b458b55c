/** The two parts of every figure: its pictures, and below them its numbers and controls. */
import type { ComponentChildren } from "preact";
import { useScrollStop } from "../charts/scrollStop";

export function Panels({ count, children }: { count: number; children: ComponentChildren }) {
  return (
    <div ref={useScrollStop<HTMLDivElement>()} class="panels" data-count={count} style={{ "--count": count }}>
      {children}
    </div>
  );
}

export function Foot({ children }: { children: ComponentChildren }) {
  return (
    <div ref={useScrollStop<HTMLDivElement>()} class="live-foot">
      {children}
    </div>
  );
}
